// @ts-nocheck
// Times BigInt, Proxy, weak collections and objects that serve as dictionaries.
import { time } from "./timing.ts";

const range = (size) => Array.from({ length: size }, (_, index) => index);
const digits = (size) => "8071965243".repeat(size).slice(0, size);
const low = (big) => Number(big & 0xffffn);

/** The operands have `size` digits, and half as many. */
function onBigInts(name, work) {
  time(`BigInt ${name}`, (size) => {
    const [a, b] = [BigInt(digits(size)), BigInt(digits(size / 2))];
    return () => work(a, b, size);
  });
}
onBigInts("add", (a, b) => low(a + b - 1n));
onBigInts("multiply", (a, b) => low(a * b));
onBigInts("divide", (a, b) => low(a / b) + low(a % b));
onBigInts("shift and mask", (a, b) => low(((a << 7n) ^ -b) >> 3n));
onBigInts("power", (_a, _b, size) => low(7n ** BigInt(size)));
onBigInts("to decimal", (a) => `${a}`.length);
onBigInts("to hexadecimal", (a) => a.toString(16).length);
onBigInts("from decimal", (_a, _b, size) => low(BigInt(digits(size))));
onBigInts("64-bit hash", (_a, _b, size) => {
  let hash = 14695981039346656037n;
  for (let i = 0; i < size; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(i & 255)) * 1099511628211n);
  return low(hash);
});
onBigInts("modular products", (_a, _b, size) => {
  let product = 1n;
  for (let i = 0; i < size; i++) product = (product * 48271n + 1n) % 1000000007n;
  return low(product);
});

function onKeys(name, prepare) {
  time(name, (size) => prepare(range(size).map((index) => `key${(index * 7919) % size}`)));
}
function filled(target, keys) {
  for (const key of keys) target[key] = key.length;
  return target;
}
function total(source, keys) {
  let sum = 0;
  for (const key of keys) sum += source[key] ?? 1;
  return sum;
}
onKeys("Dictionary fill", (keys) => () => filled({}, keys).key1);
onKeys("Dictionary read", (keys) => total.bind(null, filled({}, keys), keys));
onKeys("Dictionary miss", (keys) => total.bind(null, filled({}, ["other"]), keys));
onKeys("Dictionary in", (keys) => {
  const half = filled({}, keys.slice(keys.length / 2));
  return () => keys.filter((key) => key in half).length;
});
onKeys("Dictionary for...in", (keys) => {
  const all = filled({}, keys);
  return () => {
    let sum = 0;
    for (const key in all) sum += all[key];
    return sum;
  };
});
onKeys("Dictionary as a queue", (keys) => () => {
  const recent = {};
  keys.forEach((key, at) => {
    recent[key] = at;
    if (at >= 8) delete recent[keys[at - 8]];
  });
  return Object.keys(recent).length;
});
time("Dictionary with number keys", (size) => () => {
  const counts = {};
  for (let i = 0; i < size; i++) counts[(i * 7) % 1000] = (counts[(i * 7) % 1000] || 0) + 1;
  return Object.values(counts).length;
});

const passing = {
  get: (target, key, receiver) => Reflect.get(target, key, receiver),
  set: (target, key, value, receiver) => Reflect.set(target, key, value, receiver),
};
function stocked(keys) {
  const target = {};
  for (const key of keys) target[key] = 2;
  return target;
}
function onProxy(name, handler, work) {
  onKeys(`Proxy ${name}`, (keys) => {
    const proxy = new Proxy(stocked(keys), handler);
    return () => work(proxy, keys);
  });
}
const readAll = (proxy, keys) => keys.reduce((sum, key) => sum + proxy[key], 0);
onProxy("get", passing, readAll);
onProxy("get without a trap", {}, readAll);
onProxy("set", passing, (proxy, keys) => keys.reduce((sum, key) => sum + (proxy[key] = 3), 0));
onProxy("keys", { ownKeys: (target) => Reflect.ownKeys(target) }, (proxy) => Object.keys(proxy).length);
time("Proxy of an array, push", (size) => () => {
  const list = new Proxy([], passing);
  for (let i = 0; i < size; i++) list.push(i);
  return list.length;
});
time("Proxy creation", (size) => () => range(size).reduce((sum, id) => sum + new Proxy({ id }, passing).id, 0));

function onObjects(name, prepare) {
  time(name, (size) => prepare(range(size).map((id) => ({ id }))));
}
function weakly(objects) {
  const map = new WeakMap();
  for (const object of objects) map.set(object, object.id);
  return map;
}
onObjects("WeakMap fill", (objects) => () => weakly(objects).get(objects[3]));
onObjects("WeakMap get", (objects) => {
  const map = weakly(objects);
  return () => objects.reduce((sum, object) => sum + map.get(object), 0);
});
onObjects("WeakMap with short-lived keys", (objects) => {
  const cache = new WeakMap();
  return () => objects.reduce((sum, { id }) => sum + Number(cache.set({ id }, [id]) === cache), 0);
});
onObjects("WeakSet add and delete", (objects) => {
  const seen = new WeakSet();
  return () => objects.filter((object) => seen.add(object).delete(object)).length;
});
