const o: Record<string, number> = {};
for (const k of ["length", "name", "constructor", "toString", "size"]) o[k] = k.length;
console.log(
  Object.entries(o),
  o.length,
  o[["constructor"][0]],
  JSON.stringify(JSON.parse('{"__proto__":1,"toJSON":2}')),
);
