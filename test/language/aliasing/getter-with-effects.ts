class Source {
  n = 0;
  get next() {
    return this.n++ % 2 ? undefined : this.n;
  }
}
const s = new Source();
console.log(s.next ?? s.next, s.next === undefined ? s.next : -1, s.n);
const { next: a, next: b } = s;
console.log(a, b);
