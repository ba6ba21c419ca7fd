const o = { a: 1, b: "x" };
console.log(
  Object.entries(o),
  Object.fromEntries(Object.entries(o).map(([k, v]) => [k + k, v])),
  Object.fromEntries(new Map([["m", 1]])),
);
console.log(
  Object.assign({}, o, { c: 1 }, null),
  Object.hasOwn(o, "a"),
  o.hasOwnProperty("z"),
  Object.is(NaN, NaN),
  Object.is(0, -0),
  Object.prototype.hasOwnProperty.call(o, "b"),
);
