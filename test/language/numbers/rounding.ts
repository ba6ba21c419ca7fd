for (const n of [0.5, 1.5, -1.5, 0.49999999999999994, 2 ** 52 + 1, -2.7, 2147483647.5, NaN])
  console.log(Math.round(n), Math.floor(n), Math.ceil(n), Math.trunc(n), Math.fround(n));
