class Path extends Array<string> {
  get last() {
    return this[this.length - 1];
  }
}
const p = new Path();
p.push("a", "b");
console.log(p.last, p.length, Array.isArray(p), p, [...p]);
