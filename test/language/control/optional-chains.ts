type T = { a?: { f?: (n: number) => number[]; s: string } } | null;
let calls = 0;
for (const v of [null, {}, { a: { s: "x" } }, { a: { s: "", f: (n: number) => [n] } }] as T[])
  console.log(v?.a?.s.length, v?.a?.f?.(++calls)[0], v?.["a"]?.s ?? "none");
console.log(calls);
