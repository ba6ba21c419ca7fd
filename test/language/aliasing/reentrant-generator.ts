function* g(): Generator<number> {
  try {
    it.next();
  } catch (e) {
    console.log(e instanceof TypeError);
  }
  yield 1;
}
const it = g();
console.log(it.next());
