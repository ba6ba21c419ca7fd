function f(n: number) {
  const get = () => n;
  n *= 1.5;
  const set = (v: number) => {
    n = v;
  };
  const before = get();
  set(-1);
  return [before, n];
}
console.log(f(3));
