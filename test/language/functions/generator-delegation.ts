type Tree = { left?: Tree; value: number; right?: Tree };
function* walk(t?: Tree): Generator<number, number> {
  if (!t) return 0;
  const a = yield* walk(t.left);
  yield t.value;
  return a + 1 + (yield* walk(t.right));
}
function* all() {
  const n = yield* walk({ left: { value: 1 }, value: 2, right: { value: 3 } });
  yield* [n, n];
  yield* "ab";
}
console.log([...all()]);
