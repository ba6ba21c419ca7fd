function* naturals() {
  for (let n = 1; ; n++) yield n;
}
function* map<T, U>(items: Iterable<T>, f: (t: T) => U) {
  for (const t of items) yield f(t);
}
function* take<T>(items: Iterable<T>, n: number) {
  for (const t of items) {
    if (n-- <= 0) return;
    yield t;
  }
}
console.log([
  ...take(
    map(
      map(naturals(), (n) => n * n),
      (n) => `#${n}`,
    ),
    4,
  ),
]);
