interface Visitor<R> {
  num(n: number): R;
  add(a: Expr, b: Expr): R;
}
interface Expr {
  accept<R>(v: Visitor<R>): R;
}
class Num implements Expr {
  constructor(private n: number) {}
  accept<R>(v: Visitor<R>) {
    return v.num(this.n);
  }
}
class Add implements Expr {
  constructor(
    private a: Expr,
    private b: Expr,
  ) {}
  accept<R>(v: Visitor<R>) {
    return v.add(this.a, this.b);
  }
}
const value: Visitor<number> = { num: (n) => n, add: (a, b) => a.accept(value) + b.accept(value) };
const text: Visitor<string> = { num: String, add: (a, b) => `(${a.accept(text)}+${b.accept(text)})` };
const e = new Add(new Num(1), new Add(new Num(2), new Num(0.5)));
console.log(e.accept(value), e.accept(text));
