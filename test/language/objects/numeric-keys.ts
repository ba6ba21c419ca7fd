const o: Record<number, string> = {};
for (const n of [5, -1, 1.5, 0, 2 ** 32, 3]) o[n] = `v${n}`;
console.log(o, o[5], o[4]);
