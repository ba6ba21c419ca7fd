for (const v of [0, -0, NaN, "", "0", null, undefined, [], {}, 0.1, false, () => 0] as unknown[])
  console.log(v ? "yes" : "no", !v, Boolean(v), typeof v);
