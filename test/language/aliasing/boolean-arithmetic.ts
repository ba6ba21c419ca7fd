const flags = [true, false, true];
console.log(
  flags.reduce((n, f) => n + +f, 0),
  flags.map(Number),
  flags.toSorted(),
  (flags[0] as any) + 1,
  flags.indexOf(false),
);
