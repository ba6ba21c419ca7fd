console.log(
  [10, 9, 1, -1].sort(),
  [10, 9, 1.5].sort((a, b) => a - b),
  ["b", undefined, "A", "a"].sort(),
);
console.log(
  Array.from({ length: 40 }, (_, i) => ({ k: (i * 7) % 3, i }))
    .sort((a, b) => a.k - b.k)
    .map((o) => o.i)
    .join(),
);
