const o = { kind: "a", n: 1 };
const key = ["kind", "n"][Date.now() > 0 ? 0 : 1];
(o as Record<string, unknown>)[key] = "b";
console.log(o.kind, o.kind === "a", o);
