const o = { b: 1, 2: 1, a: 1, 1: 1 };
for (const key in o) console.log(key);
for (const key in ["x", "y"]) console.log(key, typeof key);
