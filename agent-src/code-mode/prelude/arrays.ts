// Array. `search` is behind every method that visits elements until a test passes. The sort is a stable merge sort.
export const ARRAYS = `
function search(items, test, self, step = 1) {
  if (self !== undefined) test = test.bind(self);
  const count = items.length;
  for (let i = step > 0 ? 0 : count - 1; i >= 0 && i < count && i < items.length; i += step) {
    if (test(items[i], i, items)) return i;
  }
  return -1;
}
function fold(items, [combine, ...total], step) {
  search(items, (x, i) => { total[0] = total.length ? combine(total[0], x, i, items) : x; }, undefined, step);
  if (total.length) return total[0];
  throw new TypeError("Reduce of empty array with no initial value");
}
function sorted(items, compare) {
  if (items.length < 2) return items;
  const half = items.length >> 1, merged = [];
  const left = sorted(items.slice(0, half), compare), right = sorted(items.slice(half), compare);
  while (left.length && right.length) merged.push((compare(right[0], left[0]) < 0 ? right : left).shift());
  return append(append(merged, left), right);
}
function refill(array, items) {
  array.length = 0;
  return append(array, items);
}
function place(index, length) { return index < 0 ? Math.max(length + Math.trunc(index), 0) : Math.trunc(index); }
function at(index = 0) { return this[Math.trunc(index < 0 ? index + this.length : index)]; }

function Array(...items) {
  const array = isArray(this) ? this : [];
  if (items.length === 1 && typeof items[0] === "number") array.length = items[0];
  else append(array, items);
  return array;
}
constructs(Array, arrays, {
  isArray,
  of: (...items) => items,
  from(source, convert) {
    const items = source[Symbol.iterator] ? [...source] : Array(+source.length || 0).map((_, i) => source[i]);
    return convert ? items.map((x, i) => convert(x, i)) : items;
  },
}, {
  at,
  forEach(visit, self) { search(this, (x, i) => { visit.call(self, x, i, this); }); },
  map(convert, self) {
    const result = [];
    if (self !== undefined) convert = convert.bind(self);
    for (let i = 0, count = this.length; i < count; i++) result.push(convert(this[i], i, this));
    return result;
  },
  filter(test, self) {
    const result = [];
    search(this, (x, i) => { if (test.call(self, x, i, this)) result.push(x); });
    return result;
  },
  find(test, self) { return this[search(this, test, self)]; },
  findIndex(test, self) { return search(this, test, self); },
  findLast(test, self) { return this[search(this, test, self, -1)]; },
  findLastIndex(test, self) { return search(this, test, self, -1); },
  some(test, self) { return search(this, test, self) >= 0; },
  every(test, self) { return !this.some((x, i) => !test.call(self, x, i, this)); },
  includes(x, from) { return x === x ? this.indexOf(x, from) >= 0 : this.slice(from).some((y) => y !== y); },
  lastIndexOf(item, from = -1) { return this.findLastIndex((x, i) => x === item && i <= place(from, this.length)); },
  reduce(...args) { return fold(this, args, 1); },
  reduceRight(...args) { return fold(this, args, -1); },
  flat(depth = 1) {
    const result = [];
    for (const item of this) isArray(item) && depth > 0 ? append(result, item.flat(depth - 1)) : result.push(item);
    return result;
  },
  flatMap(convert, self) { return this.map(convert, self).flat(); },
  concat(...parts) { return [this, ...parts].flat(); },
  fill(value, start = 0, end = this.length) {
    end = Math.min(place(end, this.length), this.length);
    for (let i = place(start, this.length); i < end; i++) this[i] = value;
    return this;
  },
  splice(start, count = this.length, ...items) {
    start = place(start, this.length);
    const removed = this.slice(start, start + Math.max(count, 0));
    refill(this, [...this.slice(0, start), ...items, ...this.slice(start + removed.length)]);
    return removed;
  },
  unshift(...items) { return refill(this, append(items, this)).length; },
  toSpliced(...args) { const copy = [...this]; copy.splice(...args); return copy; },
  with(index, value) {
    if (index >= this.length || index < -this.length) throw new RangeError("Invalid index : " + index);
    return this.toSpliced(index, 1, value);
  },
  toReversed() { return this.map((_, i) => this[this.length - 1 - i]); },
  reverse() { return refill(this, this.toReversed()); },
  toSorted(compare = (a, b) => (toText(a) < toText(b) ? -1 : 0)) {
    const { length } = this, items = this.includes(undefined) ? this.filter((x) => x !== undefined) : [...this];
    return assign(sorted(items, compare), { length });
  },
  sort(compare) { return refill(this, this.toSorted(compare)); },
  keys() { return new Iterator(this, (_, i) => i); },
  values() { return new Iterator(this); },
  entries() { return new Iterator(this, (x, i) => [i, x]); },
  [Symbol.iterator]() { return this.values(); },
  toString() { return this.join(); },
});
`;
