// @ts-nocheck
import { types } from "node:util";

const log = [];
const logger = {};
for (const trap of Object.getOwnPropertyNames(Reflect)) {
  logger[trap] = (...args) => {
    log.push(typeof args[1] === "string" || typeof args[1] === "symbol" ? `${trap}:${String(args[1])}` : trap);
    return Reflect[trap](...args);
  };
}

function trace(target, action) {
  let result;
  try {
    result = action(new Proxy(target, logger));
  } catch (error) {
    result = error.name;
  }
  console.log(result, log.splice(0).join(" "));
}

const mark = Symbol("mark");
const record = () => ({ a: 1, 2: "two", [mark]: true });
trace(record(), (proxy) => [proxy.a, proxy[2], proxy[mark], proxy.none, proxy[2n]]);
trace(record(), (proxy) => ["a" in proxy, 3 in proxy, Object.hasOwn(proxy, "a"), delete proxy.a, typeof proxy]);
trace(record(), (proxy) => Object.assign(proxy, { a: 2, b: 3 }));
trace(record(), (proxy) => [{ ...proxy }, Object.keys(proxy), Object.entries(proxy)]);
trace(record(), (proxy) => [JSON.stringify(proxy), `${proxy}`, proxy instanceof Object, proxy instanceof Map]);
trace(record(), (proxy) => [Object.isFrozen(Object.freeze(proxy)), Reflect.set(proxy, "a", 2)]);
trace(record(), (proxy) => [Object.isSealed(Object.seal(proxy)), Object.getOwnPropertyDescriptors(proxy)]);
trace(record(), (proxy) => Object.getPrototypeOf(Object.setPrototypeOf(proxy, null)));
trace(record(), (proxy) => {
  const heir = Object.create(proxy);
  heir.b = heir.a;
  return [heir.b, "a" in heir, Object.keys(heir)];
});
trace([3, 1, 2], (proxy) => [Array.isArray(proxy), JSON.stringify(proxy), [...proxy], [0].concat(proxy)]);
trace([3, 1, 2], (proxy) => {
  const results = [proxy.push(4), proxy.pop(), proxy.shift(), proxy.unshift(0), proxy.indexOf(1), proxy.join()];
  results.push(
    proxy.filter((item) => item > 1),
    proxy.slice(1),
    proxy.splice(0, 2, 9),
    proxy.reverse(),
    proxy.sort(),
  );
  log.length = 0;
  return results;
});
trace(new Map(), (proxy) => proxy.size);

class Point {
  #secret = 1;
  constructor(x) {
    this.x = x;
  }
  get twice() {
    return this.x * 2;
  }
  reveal() {
    return this.#secret;
  }
}
trace(new Point(2), (proxy) => [proxy.twice, proxy instanceof Point]);
trace(new Point(2), (proxy) => proxy.reveal());
trace(Point, (Made) => [new Made(3), Made.name, typeof Made, new Point(1) instanceof Made]);
trace(Point, (Made) => new (class Child extends Made {})(4).x);
trace(Point, (made) => made());
trace(
  (a, b) => a + b,
  (sum) => [sum(1, 2), sum.call(null, 3, 4), sum.length],
);
trace(
  () => {},
  (Arrow) => new Arrow(),
);

const virtual = new Proxy(
  {},
  {
    get: (_, key) => (typeof key === "string" ? () => key.toUpperCase() : undefined),
    ownKeys: () => ["b", "a"],
    getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true }),
  },
);
for (const key in virtual)
  console.log(key, virtual[key](), virtual.other(), types.isProxy(virtual), types.isProxy(log));
const watched = new Proxy([1, 2], { get: (target, key) => target[key] });
console.log(watched.map(String), watched.concat(3), Object.prototype.toString.call(watched), new Proxy(watched, {})[1]);

const fixed = Object.freeze({ a: 1 });
const lies = [
  () => new Proxy(fixed, { get: () => 2 }).a,
  () => Reflect.set(new Proxy(fixed, { set: () => true }), "a", 2),
  () => "a" in new Proxy(fixed, { has: () => false }),
  () => delete new Proxy(fixed, { deleteProperty: () => true }).a,
  () => Object.keys(new Proxy(fixed, { ownKeys: () => [] })),
  () => Object.keys(new Proxy(fixed, { ownKeys: () => ["a", "b"] })),
  () => Object.keys(new Proxy({}, { ownKeys: () => ["a", "a"] })),
  () => Object.keys(new Proxy({}, { ownKeys: () => [1] })),
  () => Object.hasOwn(new Proxy(fixed, { getOwnPropertyDescriptor: () => undefined }), "a"),
  () => Object.hasOwn(new Proxy({}, { getOwnPropertyDescriptor: () => ({ value: 1 }) }), "a"),
  () => Reflect.defineProperty(new Proxy(fixed, { defineProperty: () => true }), "a", { value: 2 }),
  () => Object.getPrototypeOf(new Proxy(fixed, { getPrototypeOf: () => null })),
  () => Reflect.setPrototypeOf(new Proxy(fixed, { setPrototypeOf: () => true }), null),
  () => Object.isExtensible(new Proxy(fixed, { isExtensible: () => true })),
  () => Reflect.preventExtensions(new Proxy({}, { preventExtensions: () => true })),
  () => Object.assign(new Proxy({}, { set: () => false }), fixed),
  () => new new Proxy(Point, { construct: () => 1 })(),
  () => new Proxy({}, { get: 1 }).a,
  () => new Proxy(1, {}),
  () => Proxy({}, {}),
  () => Reflect.construct(Point, [], () => {}),
  () => Reflect.construct(Point, [], Math.abs.bind(null)),
  () => Reflect.apply(Math.abs, null, 1),
  () => structuredClone(new Proxy({}, {})),
];
for (const lie of lies) trace({}, lie);

const { proxy, revoke } = Proxy.revocable({ a: 1 }, {});
console.log(proxy, proxy.a, revoke(), [proxy]);
trace({}, () => proxy.a);
trace({}, () => Object.keys(proxy));
