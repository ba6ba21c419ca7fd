for (const n of [0.1 + 0.2, 1e21, 1e-7, 123456789012345680000, 5e-324, Number.MAX_VALUE, 1 / 3, 100, 0.000001, -1.5e-9])
  console.log(n);
