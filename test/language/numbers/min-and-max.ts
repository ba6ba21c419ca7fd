console.log(
  Math.max(),
  Math.min(),
  Math.max(1),
  Math.max(1, NaN),
  Math.min(3, 1, 2),
  Math.max(...[1, 5, 2]),
  Math.clz32(1),
  Math.clz32(0),
);
console.log([1.5, -2.5].map(Math.abs), [4, 9].map(Math.sqrt));
