console.log(
  ["b", "A", "a", "é", "e", "Z", "f", "_x", "10", "9", "a b", "ab", "É", "ø"].sort((a, b) => a.localeCompare(b)),
);
console.log(
  ["v10", "v9", "v1"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true })),
  "a".localeCompare("Á", "en", { sensitivity: "base" }),
);
