for (const n of [1, 1.5, NaN, Infinity, 2 ** 53, -0])
  console.log(Number.isInteger(n), Number.isSafeInteger(n), Number.isFinite(n), Number.isNaN(n), isNaN(n), isFinite(n));
console.log(Number.EPSILON, Number.MIN_VALUE, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER);
