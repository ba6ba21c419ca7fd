for (const a of [7, -7, 7.5, 2 ** 53, -2147483648, Infinity, 1e300])
  console.log([3, -3, -1, 0, 0.25, Infinity].map((b) => a % b));
