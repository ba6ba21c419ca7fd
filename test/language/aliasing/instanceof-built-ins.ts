const values: unknown[] = [
  [],
  {},
  () => 0,
  new Map(),
  new Date(0),
  /a/,
  new TypeError(),
  Promise.resolve(),
  "s",
  null,
  new Uint8Array(0),
];
for (const v of values)
  console.log(
    [v instanceof Object, v instanceof Array, v instanceof Map, v instanceof Error, v instanceof Promise]
      .map(Number)
      .join(""),
    Object.prototype.toString.call(v),
  );
