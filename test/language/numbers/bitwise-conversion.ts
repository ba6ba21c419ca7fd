for (const a of [1e21, -1e21, 2 ** 53, 2 ** 63, 4294967295.7, -0.9, Infinity, 2 ** 84 + 2 ** 32])
  console.log(a | 0, ~a, a & 0xffff, a ^ 1, a >>> 0);
