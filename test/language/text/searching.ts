const s = "abc€abc";
console.log(
  s.indexOf("bc", 2),
  s.indexOf(""),
  s.lastIndexOf("a"),
  s.lastIndexOf("a", 3),
  s.includes("€a"),
  s.startsWith("c", 2),
  s.endsWith("b", 2),
  "abc".indexOf("€"),
);
