const o = {};
const m = new Map<unknown, string>();
for (const k of [1, "1", NaN, NaN, 0, -0, o, {}, null, undefined, true, 0.5 + 0.5, 2 ** 31, "a" + "b".repeat(1), "ab"])
  m.set(k, `${m.size}`);
console.log(m, m.get(o));
