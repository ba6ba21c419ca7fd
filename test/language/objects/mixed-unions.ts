function f(v: string | number | boolean | null | number[] | (() => string)) {
  if (typeof v === "function") return v();
  if (Array.isArray(v)) return v.length;
  if (v === null) return "null";
  return typeof v === "string" ? v.toUpperCase() : typeof v === "number" ? v + 1 : !v;
}
console.log(["a", 1.5, true, null, [1], () => "f"].map(f));
