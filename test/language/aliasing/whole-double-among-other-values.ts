// A double that happens to be whole must equal, index and look up as the integer does.
function half(count: number): number | string {
  return count > 8 ? "many" : count / 2;
}

const mixed: (number | string | null)[] = [2, "x", null, 3];
const seen = new Map<number | string | null, string>([
  [2, "two"],
  [0, "zero"],
  [1.5, "half"],
]);
const record: Record<string, string> = { 2: "second" };
for (let count = -1; count < 10; count++) {
  const value = half(count < 0 ? -0 : count);
  console.log(value, mixed.indexOf(value), seen.get(value), record[value], JSON.stringify([value]));
  for (const other of mixed) if (value === other && typeof value === "number") console.log(mixed[value], value << 1);
  if (!value) console.log("falsy", value, value === 0);
  seen.set(value, `set ${count}`);
}
console.log(seen);
