class A {
  protected v = 1;
  get value() {
    return this.v;
  }
  set value(n: number) {
    this.v = n;
  }
}
class B extends A {
  override get value() {
    return super.value * 2;
  }
  override set value(n: number) {
    super.value = n + 1;
  }
}
const b: A = new B();
b.value = 4;
console.log(b.value);
