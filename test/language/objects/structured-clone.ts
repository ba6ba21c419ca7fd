const shared = { n: 1 };
const source = {
  a: shared,
  b: shared,
  list: [1, [2]],
  when: new Date(0),
  map: new Map([["k", new Set([1])]]),
  bytes: Uint8Array.of(1),
};
const copy = structuredClone(source);
copy.a.n = 2;
console.log(copy, shared, copy.a === copy.b);
try {
  structuredClone(() => 1);
} catch (e) {
  console.log((e as Error).name);
}
