async function* g() {
  console.log("start");
  yield 1;
  yield Promise.resolve(2);
  return 3;
}
const it = g();
const pending = [it.next(), it.next(), it.next(), it.next()];
console.log("queued");
console.log(await Promise.all(pending));
