class A {
  who() {
    return "A";
  }
  hello() {
    return `I am ${this.who()}`;
  }
}
class B extends A {
  override who() {
    return `B<${super.who()}`;
  }
}
class C extends B {
  override who() {
    return `C<${super.who()}`;
  }
}
for (const o of [new A(), new B(), new C()]) console.log(o.hello(), o instanceof B, o.constructor.name);
