abstract class Shape {
  abstract area(): number;
  abstract readonly kind: string;
  toString() {
    return `${this.kind} ${this.area()}`;
  }
}
class Square extends Shape {
  kind = "square";
  constructor(private side: number) {
    super();
  }
  area() {
    return this.side ** 2;
  }
}
class Dot extends Shape {
  get kind() {
    return "dot";
  }
  area() {
    return 0;
  }
}
console.log(`${new Square(1.5)}`, "" + new Dot(), [new Dot(), new Square(2)].join("; "));
