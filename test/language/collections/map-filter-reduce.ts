const a = [1, 2, 3, 4];
console.log(
  a.map((n, i) => n / (i + 2)),
  a.filter((n) => n % 2),
  a.reduce((s, n) => s + n),
  a.reduceRight((s, n) => s + n, ""),
  a.reduce<Record<string, number>>((o, n) => ({ ...o, [`k${n}`]: n }), {}),
);
try {
  ([] as number[]).reduce((s) => s);
} catch (e) {
  console.log(e);
}
