for (const a of [1, -1, 2 ** 31, 2 ** 32 + 5, 1.9, NaN])
  for (const n of [0, 1, 31, 32, -1]) console.log(a << n, a >> n, a >>> n);
