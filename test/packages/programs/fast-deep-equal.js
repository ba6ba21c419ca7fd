import equal from "fast-deep-equal";

console.log(
  equal({ a: [1, { b: NaN }] }, { a: [1, { b: NaN }] }),
  equal(/a/g, /a/i),
  equal(new Date(1), new Date(1)),
  equal({ a: 1 }, { b: 1 }),
);
