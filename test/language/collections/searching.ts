const a = [1, NaN, 3, 1];
console.log(
  a.indexOf(1, 1),
  a.lastIndexOf(1),
  a.indexOf(NaN),
  a.includes(NaN),
  a.find((n) => n > 1),
  a.findIndex((n) => n > 5),
  a.findLast((n) => n < 3),
  a.findLastIndex((n) => n === 3),
  a.some(Number.isNaN),
  a.every((n) => n > 0),
);
