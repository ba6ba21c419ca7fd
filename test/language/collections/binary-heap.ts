class Heap<T> {
  a: T[] = [];
  constructor(private less: (x: T, y: T) => boolean) {}
  push(t: T) {
    let i = this.a.push(t) - 1;
    while (i > 0 && this.less(t, this.a[(i - 1) >> 1])) {
      this.a[i] = this.a[(i - 1) >> 1];
      i = (i - 1) >> 1;
    }
    this.a[i] = t;
  }
}
const h = new Heap<number>((x, y) => x < y),
  w = new Heap<string>((x, y) => x > y);
for (const n of [5, 3.5, 8, 1]) {
  h.push(n);
  w.push(`${n}`);
}
console.log(h.a, w.a);
