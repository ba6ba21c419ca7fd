function failure(attempt: () => unknown): string {
  try {
    return `${attempt()}`;
  } catch (error) {
    return (error as Error).name;
  }
}

const [a, b, c] = [{ name: "a" }, [1, 2], () => 3];
const map = new WeakMap<WeakKey, unknown>([
  [a, 1.5],
  [b, "text"],
]);
console.log(map.get(a), map.get(b), map.get(c), map.has(a), map.has(c), map.set(c, a) === map, map.get(c));
console.log(map.delete(a), map.delete(a), map.has(a), map.get("a" as never), map.has(1 as never));
const symbol = Symbol("key");
console.log(map.set(symbol, 1).set(Symbol.iterator, 2).get(symbol));
for (const key of ["a", 1, null, undefined, Symbol.for("registered")] as never[]) {
  console.log(
    failure(() => map.set(key, 1)),
    failure(() => new WeakSet([key])),
    failure(() => new WeakRef(key)),
  );
}
console.log(failure(() => new WeakMap([1] as never)));
console.log(failure(() => WeakMap.prototype.has.call(new WeakSet(), a)));

const set = new WeakSet<object>([a, b]);
console.log(set.has(a), set.has(c), set.add(c).has(c), set.delete(b), set.has(b));
const reference = new WeakRef(a);
const registry = new FinalizationRegistry(() => {});
registry.register(a, "held", b);
console.log(reference.deref() === a, registry.unregister(b), registry.unregister(b));
console.log(failure(() => registry.register(a, a)));
console.log(map, [set], reference, registry, `${map} ${set} ${reference}`);

// Each key is reachable only through the value of another, and the inner map only through the outer one.
function chain(links: WeakMap<object, object>, length: number): object {
  const keys = Array.from({ length }, () => ({}));
  for (let step = 0; step < length; step++) {
    const at = (step * 37) % length;
    if (at + 1 < length) links.set(keys[at], keys[at + 1]);
  }
  return keys[0];
}
const outer = new WeakMap<object, WeakMap<object, object>>([[a, new WeakMap()]]);
const start = chain(outer.get(a) as WeakMap<object, object>, 100);
for (let round = 0; round < 300; round++) map.set({ round }, [`garbage ${round}`]);
let links = 0;
for (let key: object | undefined = start; key !== undefined; key = outer.get(a)?.get(key)) links++;
console.log(links, map.get(b));

class Counting extends WeakMap<object, number> {
  increment(key: object): number {
    return this.set(key, (this.get(key) ?? 0) + 1).get(key) as number;
  }
}
const counts = new Counting();
console.log(counts.increment(a), counts.increment(a), counts instanceof WeakMap, counts);
