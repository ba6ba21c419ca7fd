class Base {
  static label = "base";
  static create<T>(this: new () => T) {
    return new this();
  }
  static describe() {
    return `${this.name}:${this.label}`;
  }
}
class Child extends Base {
  static override label = "child";
  x = 1;
}
console.log(Child.create(), Base.describe(), Child.describe());
