const a = new Array<number>(4);
a[1] = 1;
console.log(
  a,
  a.map((n) => n * 2),
  0 in a,
  a.join("-"),
  Object.keys(a),
  [...a],
);
const b = [1];
b[3] = 4;
b.forEach((n) => console.log(n));
console.log(b, [1, , 2]);
