const a = [3, 1, 2];
console.log(a.toSorted(), a.toReversed(), a.with(-1, 9), a.toSpliced(0, 1, 7, 7), a);
try {
  a.with(5, 0);
} catch (e) {
  console.log(e instanceof RangeError);
}
