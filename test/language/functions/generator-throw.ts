function* g() {
  for (;;) {
    try {
      yield "ready";
    } catch (e) {
      yield `caught ${e}`;
      return;
    }
  }
}
const it = g();
console.log(it.next(), it.throw("x"));
try {
  it.throw("y");
} catch (e) {
  console.log(e, it.next());
}
