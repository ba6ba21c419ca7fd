class A {
  #x = 1;
  static #made = 0;
  constructor() {
    A.#made++;
  }
  #twice() {
    return this.#x * 2;
  }
  a() {
    return this.#twice();
  }
  static is(o: object) {
    return #x in o;
  }
  static made() {
    return A.#made;
  }
}
class B extends A {
  #x = "b";
  b() {
    return this.#x;
  }
}
const b = new B();
console.log(b.a(), b.b(), A.is(b), A.is({}), A.made(), Object.keys(b), JSON.stringify(b));
