function risky(n: number) {
  if (n > 2) throw new Error(`at ${n}`);
  return n;
}
let total = 0.5;
let text = "";
let i = 0;
try {
  for (; ; i++) {
    text += i;
    total += risky(i);
  }
} catch (e) {
  console.log(total, text, i, (e as Error).message);
}
