console.log(
  Array.from("a😀"),
  Array.from(new Set([1, 1, 2])),
  Array.from({ length: 2 }),
  Array.from(new Map([[1, 2]]), ([k, v]) => k + v),
  Array.of(3),
  Array(2).length,
  [...Array(3).keys()],
);
