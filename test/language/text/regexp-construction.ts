const r = new RegExp("a/b\n[/]", "yig");
console.log(r, r.source, r.flags, r.global, r.multiline, new RegExp(r, "m"), new RegExp(""), RegExp("x").test("x"));
for (const [s, f] of [
  ["(", ""],
  ["a**", ""],
  ["[b-a]", "g"],
  ["a", "gg"],
  ["\\k<x>(?<y>)", ""],
  ["\\p{Nope}", "u"],
]) {
  try {
    new RegExp(s, f);
  } catch (e) {
    console.log(`${e}`);
  }
}
