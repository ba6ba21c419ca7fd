const a = new Set("hello"),
  b = new Set(["l", "z"]);
console.log(
  a,
  [...a].filter((c) => b.has(c)),
  new Set([...a, ...b]).size,
  a.delete("h"),
  [...b.entries()],
);
