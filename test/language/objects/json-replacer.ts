console.log(
  JSON.stringify({ a: 1, b: { a: 2, c: "x" } }, (k, v) => (k === "c" ? undefined : typeof v === "number" ? v * 2 : v)),
  JSON.stringify({ a: 1, b: 2, c: { a: 3 } }, ["c", "a"]),
);
