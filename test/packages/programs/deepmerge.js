import deepmerge from "deepmerge";

console.log(
  deepmerge({ a: { b: [1] }, date: new Date(0) }, { a: { b: [2], c: 3 } }),
  deepmerge.all([{ x: 1 }, { y: 2 }]),
);
