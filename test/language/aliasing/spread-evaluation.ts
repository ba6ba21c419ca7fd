const list = [1, 2];
const o = { a: 1 };
console.log(
  [...list, list.push(3), ...list],
  { ...o, b: o.a++, ...{ c: o.a } },
  Math.max(...list, list.pop() as number),
);
