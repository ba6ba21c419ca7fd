function nothing(): void {}
function sometimes(n: number) {
  if (n > 0) return n;
}
const callback: () => void = () => 5;
console.log(nothing(), sometimes(0), sometimes(1), callback(), void 0);
