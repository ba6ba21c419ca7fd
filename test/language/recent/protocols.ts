// @ts-nocheck
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
};
const show = (...actions) => console.log(...actions.map(attempt));

class Logged extends RegExp {
  exec(text) {
    const found = super.exec(text);
    if (found) found[0] = found[0].toUpperCase();
    return found;
  }
}
const logged = new Logged("(?<letter>[a-c])(x)?", "g");
console.log(
  "a-b-z".match(logged),
  "a-b".replace(logged, "[$&$<letter>$2]"),
  "1a2bx3".split(logged, 5),
  "za".search(logged),
);
console.log(
  [..."ab".matchAll(logged)].map(String),
  "ab".replaceAll(logged, (...parts) => parts.length),
  logged.test("c"),
);
const custom = {
  [Symbol.replace]: (...args) => args,
  [Symbol.split]: () => "split",
  [Symbol.match]: true,
  source: "s",
  flags: "i",
};
show(
  () => "a".replace(custom, "b"),
  () => "a".split(custom),
  () => "a".startsWith(custom),
  () => new RegExp(custom),
);
show(
  () => /c/[Symbol.replace]("abcd", "$'"),
  () => RegExp.prototype.source,
  () => RegExp.prototype.global,
  () => RegExp.prototype.exec.call({}),
);

const { reduce, reduceRight, forEach, indexOf, pop, flatMap } = Array.prototype;
let reads = 0;
const like = {
  1: "a",
  2: "b",
  get length() {
    return (reads++, 3);
  },
};
show(
  () => reduce.call(like, (a, b) => a + b),
  () => reduceRight.call(like, (a, b) => a + b, ""),
  () => indexOf.call(like, "b"),
  () => reads,
);
show(
  () => [].map(1),
  () => [].reduce(() => 0),
  () => flatMap.call("ab", (c, _, all) => [c, typeof all]),
  () => forEach.call(null, () => {}),
);
const empty = {};
console.log(
  pop.call(empty),
  empty,
  [][Symbol.iterator] === [].values,
  Set.prototype.keys === Set.prototype.values,
  Math.sin === Math.sin,
);
console.log(
  [Date, Date.UTC, [].splice, "".split, Math.max, Math.atan2, Math.random, parseInt, JSON.stringify].map(
    ({ name, length }) => name + length,
  ),
);

show(
  () => Reflect.construct(class {}, [], Math.abs),
  () => class extends (() => {}) {},
  () => Date.prototype.getTime.call({}),
);
show(
  () => Date.prototype.toJSON.call({ toISOString: () => "iso" }),
  () => new Date(0)[Symbol.toPrimitive]("x"),
);
show(
  () => JSON.stringify({ a: [1], 2: 0, b: 0 }, [new String("a"), 2, null], new Number(1)),
  () => String.raw({ raw: "xyz" }, 1),
);

// The receiver fails before the key is converted.
const key = { toString: () => console.log("converted") };
show(
  () => null[key],
  () => (undefined[key] += 1),
);

class Counted extends Promise {
  static resolve(value) {
    console.log("resolve", value);
    return super.resolve(value);
  }
}
console.log(await Counted.all([1, 2]), await Counted.any([3]), Counted.race([]).finally() instanceof Counted);
console.log(await Promise.resolve(Object.assign(() => {}, { then: (resolve) => resolve("callable thenable") })));

class Point {}
const Bound = Point.bind(null);
console.log(
  new Bound() instanceof Bound,
  Bound.prototype,
  Number.prototype.toFixed(1),
  Error.isError(AggregateError([])),
);

const [NAMED, BARE] = [Symbol("computed"), Symbol()];
const KNOWN = Symbol("known");
const UNDESCRIBED = Symbol();
const TEXT = "text";
const methods = { [NAMED]() {}, [BARE]() {}, [KNOWN]() {}, [UNDESCRIBED]() {}, [TEXT]: () => {} };
console.log([NAMED, BARE, KNOWN, UNDESCRIBED, TEXT].map((key) => methods[key].name));

const invalid = new Date(NaN);
const reviving = { valueOf: () => invalid.setTime(0) };
console.log(invalid.setUTCHours(reviving), invalid.getTime(), invalid.setUTCFullYear(NaN), invalid.getTime());
const detached = new Uint8Array(1);
detached.buffer.transfer();
show(() => detached.slice({ valueOf: () => console.log("converted") }));
