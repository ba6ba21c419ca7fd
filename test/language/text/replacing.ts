console.log(
  "a.b.c".replace(".", "$&$&"),
  "a.b.c".replaceAll(".", "$`"),
  "ab".replaceAll("", "-"),
  "abc".replace("b", (m, at) => m + at),
  "a".replace("a", "$$"),
);
