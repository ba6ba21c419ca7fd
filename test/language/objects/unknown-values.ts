function describe(v: unknown): string {
  if (Array.isArray(v)) return `[${v.map(describe)}]`;
  if (typeof v === "object" && v !== null)
    return Object.entries(v)
      .map(([k, x]) => `${k}=${describe(x)}`)
      .join("&");
  return typeof v;
}
console.log(describe({ a: [1, "s", null], b: { c: undefined, d: () => 1 } }));
