type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
const isRecord = (v: Json | undefined): v is { [key: string]: Json } =>
  typeof v === "object" && v !== null && !Array.isArray(v);
function merge(a: Json | undefined, b: Json): Json {
  if (!isRecord(a) || !isRecord(b)) return b;
  const out = { ...a };
  for (const k in b) {
    if (b[k] === null) delete out[k];
    else out[k] = merge(a[k], b[k]);
  }
  return out;
}
console.log(merge({ a: 1, n: { x: [1], y: true } }, JSON.parse('{"a":null,"n":{"y":"s","z":{}},"b":2}')));
