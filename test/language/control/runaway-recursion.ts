function down(n: number): number {
  return down(n + 1) + 1;
}
try {
  down(0);
} catch (e) {
  console.log(e instanceof RangeError, (e as Error).message);
}
const depth = (n: number): number => (n === 0 ? 0 : 1 + depth(n - 1));
console.log(depth(3000));
