type O = { a?: number; b?: string };
for (const o of [{}, { a: undefined }, { b: "x", a: 0 }] as O[])
  console.log(o, "a" in o, o.a ?? "none", Object.keys(o), JSON.stringify(o));
