// @ts-nocheck
const { getPrototypeOf, getOwnPropertyDescriptor } = Object;
const [map, set] = [new Map([[1, 2]]), new Set([3])];
const kinds = [
  [[].keys(), [].entries(), new Uint8Array(1).values()],
  [map.keys(), map.values(), map.entries()],
  [set.values(), set.entries()],
  ["a".matchAll(/a/g), "a".matchAll(new (class extends RegExp {})("a", "g"))],
  [""[Symbol.iterator]()],
];
for (const iterators of kinds) {
  const shared = getPrototypeOf(iterators[0]);
  const areAlike = iterators.every((iterator) => getPrototypeOf(iterator) === shared);
  console.log(areAlike, Object.hasOwn(shared, "next"), Object.hasOwn(shared, "constructor"), iterators);
  console.log(getOwnPropertyDescriptor(shared, Symbol.toStringTag));
}
console.log(getPrototypeOf(map.keys()) === getPrototypeOf(set.keys()), [...set.entries()]);

function* counting() {}
async function* waiting() {}
console.log(counting().constructor === getPrototypeOf(counting), [waiting().constructor.name], counting(), waiting());
console.log(counting.prototype.constructor === getPrototypeOf(counting));
console.log(BigInt.length, getOwnPropertyDescriptor(Date.prototype, Symbol.toPrimitive).writable);

const legacy = {};
legacy.__defineGetter__("size", () => 1);
legacy.__defineSetter__("size", console.log);
console.log(legacy, legacy.size, Object.create(legacy).__lookupGetter__("size")(), legacy.__lookupSetter__("none"));

function Odd() {}
Odd.prototype = Symbol.iterator;
console.log(
  getPrototypeOf(new Odd()) === Object.prototype,
  getPrototypeOf(Reflect.construct(Map, [], Odd)) === Map.prototype,
);
try {
  console.log(
    class {
      static set ["proto" + "type"](_) {}
    },
  );
} catch (error) {
  console.log(error.name);
}
await import("node:path", { with: 1 }).catch((error) => console.log(error.name));

const noop = Function.prototype;
console.log(typeof noop, noop(), [1].map(noop), noop.length, [noop.name], getPrototypeOf(noop) === Object.prototype);
console.log(Object.keys(Error).includes("stackTraceLimit"), getOwnPropertyDescriptor(/a/, "lastIndex").configurable);
console.log(Array.prototype.length, String.prototype.length, Object.create(Array.prototype).length);
console.log(globalThis.Infinity, "undefined" in globalThis, Object.freeze([1]).sort());
for (const misuse of [
  () => Map.prototype.has.call(set, 3),
  () => getOwnPropertyDescriptor(Set.prototype, "size").get.call(map),
  () => [].values().next.call(map.keys()),
  () => delete [].length,
  () => delete new Uint8Array(1)[0],
]) {
  try {
    console.log(misuse());
  } catch (error) {
    console.log(error.name);
  }
}
