console.log({ a: { b: { c: { d: 1 }, e: [1], f: {}, g: new Map([[1, 2]]) } } }, [[[[1]]]]);
console.dir({ a: { b: { c: { d: 1 } } } }, { depth: null });
