const add = (a: number) => (b: number) => (c: number) => a + b + c;
const compose =
  <A, B, C>(f: (a: A) => B, g: (b: B) => C) =>
  (a: A) =>
    g(f(a));
console.log(
  add(1)(2)(3),
  compose(
    (n: number) => `${n}!`,
    (s) => s.length,
  )(100),
  compose(
    (s: string) => [s],
    (l) => l[0],
  )("x"),
);
