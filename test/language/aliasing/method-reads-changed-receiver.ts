class A {
  constructor(public id: number) {}
  with(n: number) {
    return this.id * 10 + n;
  }
}
let a = new A(1);
console.log(a.with(((a = new A(2)), 5)), a.id);
