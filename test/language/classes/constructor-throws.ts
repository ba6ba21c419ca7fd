class Positive {
  n: number;
  constructor(n: number) {
    if (n <= 0) throw new RangeError("no");
    this.n = n;
  }
}
for (const n of [1, 0]) {
  try {
    console.log(new Positive(n));
  } catch (e) {
    console.log(`${e}`);
  }
}
