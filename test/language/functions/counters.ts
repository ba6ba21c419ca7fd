function counter() {
  let n = 0;
  return { up: () => ++n, get: () => n };
}
const a = counter(),
  b = counter();
a.up();
a.up();
b.up();
console.log(a.get(), b.get());
