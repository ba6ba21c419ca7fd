let a = 1,
  b = 2;
const o = { p: 0 };
const list = [1, 2, 3];
[a, b] = [b, a];
[list[0], list[2]] = [list[2], list[0]];
({ x: o.p, y: b = 7 } = { x: 5, y: undefined });
console.log(a, b, o, list);
