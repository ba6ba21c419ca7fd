class Stack<T> {
  private items: T[] = [];
  push(t: T) {
    this.items.push(t);
    return this;
  }
  pop() {
    return this.items.pop();
  }
  *[Symbol.iterator]() {
    yield* this.items;
  }
}
console.log(
  new Stack<number>().push(1).push(2.5).pop(),
  [...new Stack<string>().push("a").push("b")],
  new Stack<boolean>().pop(),
  new Stack<{ a: null }>().push({ a: null }),
);
