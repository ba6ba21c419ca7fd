for (const a of [NaN, 1])
  for (const b of [NaN, 1, 2]) console.log(a < b, a <= b, a > b, a >= b, a === b, a !== b, !(a < b));
