for (const [a, b] of [
  [7, 2],
  [-7, 2],
  [1, 0],
  [0, 0],
  [-2147483648, -1],
  [1, 3],
])
  console.log(a / b, (a / b) | 0, Math.floor(a / b), Math.trunc(a / b));
