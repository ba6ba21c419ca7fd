function f(a: number, get = () => a) {
  a += 0.5;
  return get();
}
console.log(f(1));
