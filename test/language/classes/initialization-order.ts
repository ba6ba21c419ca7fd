const t = (s: string) => {
  console.log(s);
  return s;
};
class A {
  a = t("A field");
  constructor() {
    t("A body");
    this.hook();
  }
  hook() {}
}
class B extends A {
  b = t("B field");
  constructor() {
    t("before");
    super();
    t("B body");
  }
  override hook() {
    console.log("early", this.b);
  }
}
console.log(new B());
