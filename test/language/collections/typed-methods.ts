const a = new Int32Array([10, -2, 3]);
console.log(
  a.map((n) => n / 2),
  a.filter((n) => n > 0),
  a.reduce((s, n) => s + n),
  a.toSorted(),
  a.join("|"),
  a.indexOf(3),
  [...a.reverse()],
);
