const m = new Map<string, number>([["a", 1]]);
m.set("b", 2).set("a", 3);
console.log(
  m,
  m.size,
  m.get("z"),
  m.has("b"),
  m.delete("a"),
  m.delete("a"),
  [...m.set("a", 4).keys()],
  [...m.values()],
);
m.forEach((v, k) => console.log(k, v));
m.clear();
console.log(m);
