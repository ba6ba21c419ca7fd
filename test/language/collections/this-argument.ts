const scale = {
  by: 2,
  apply(n: number) {
    return n * this.by;
  },
  isBig(n: number) {
    return n > this.by;
  },
};
console.log(
  [1, 3].map(scale.apply, scale),
  [1, 3].filter(scale.isBig, scale),
  [1, 3].findIndex(scale.isBig, scale),
  Uint8Array.of(4).map(scale.apply, scale),
);
const copy = new Set<number>();
new Set([1]).forEach(copy.add, copy);
console.log(copy);
