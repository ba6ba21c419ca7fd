const values: unknown[] = [0, "", "0", null, undefined, false, NaN, [], "1", 1, true];
for (const a of values)
  console.log(values.map((b) => (a == b ? 1 : 0)).join(""), values.map((b) => (a === b ? 1 : 0)).join(""));
