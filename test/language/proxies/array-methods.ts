// @ts-nocheck
// Each method of arrays must call a proxy's traps as often as the standard says, and in its order.
const log = [];
const logger = {};
for (const trap of ["get", "has", "set", "deleteProperty", "defineProperty"]) {
  logger[trap] = (target, key, value) => {
    log.push(`${trap[0]}:${String(key)}`);
    return trap === "get" ? target[key] : Reflect[trap](target, key, value);
  };
}
const noisy = (value) => ({ valueOf: () => log.push("valueOf") && value });
const holed = (...items) => {
  delete items[1];
  return items;
};

const actions = [
  (items) => [items.push(7), items.push(8, 9), items.push(1, 2, 3), items.push()],
  (items) => [items.pop(), items.shift(), items.unshift(5, 6), items.unshift()],
  (items) => [items.slice(noisy(1), noisy(-1)), items.at(noisy(-1))],
  (items) => [items.splice(noisy(1), 2, 0), items.splice(0, 1, 7, 8), items.splice(2), items.splice()],
  (items) => [items.toSpliced(1, 1, 0), items.with(noisy(0), 5)],
  (items) => [items.concat(1), [].concat(items), items.flat(), [items].flat(2), items.flatMap((item) => [item])],
  (items) => [items.fill(0, noisy(3)).length, items.copyWithin(1, 0, 2).length, items.copyWithin(0, 2).length],
  (items) => [items.reverse().length, items.toReversed()],
  (items) => [items.sort().length, items.toSorted()],
  (items) => [items.map((item) => item), items.filter((item) => item), items.reduce((a, b) => a + b)],
  (items) => [items.includes(9), items.indexOf(9), items.lastIndexOf(9), items.join(), items.toLocaleString()],
  (items) => [items.find((item) => !item), items.findLastIndex((item) => !item), items.some((item) => !item)],
  (items) => [`${items}`, [...items.entries()], Array.from(items), JSON.stringify(items), Math.max.apply(0, items)],
];
for (const action of actions) {
  for (const target of [holed(3, 0, 1, 2), []]) {
    try {
      console.log(action(new Proxy(target, logger)), target);
    } catch (error) {
      console.log(error.name);
    }
    console.log(log.splice(0).join(" "));
  }
}

const { proxy, revoke } = Proxy.revocable([], {});
const outer = new Proxy(proxy, {});
revoke();
for (const test of [() => Array.isArray(proxy), () => Array.isArray(outer), () => [proxy].every(Array.isArray)]) {
  try {
    console.log(test());
  } catch (error) {
    console.log(error.name);
  }
}
