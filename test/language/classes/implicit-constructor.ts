class A {
  constructor(
    public a: number,
    public b = "b",
  ) {}
}
class B extends A {
  c = this.a + 1;
}
class C extends B {}
console.log(new C(1), new C(...([2, "x"] as const)));
