// @ts-nocheck
function* first() {
  yield 1;
}
function* second() {}
const make = () => async function* () {};
const [one, other] = [make(), make()];
const early = first();
console.log(early instanceof first, early instanceof second, one() instanceof one, one() instanceof other);
first.prototype.label = "first";
console.log(early.label, second().label, [...early], Object.getOwnPropertyNames(second.prototype));
console.log(Object.getPrototypeOf(first.prototype) === Object.getPrototypeOf(second).prototype);
console.log(Object.getOwnPropertyDescriptor(second, "prototype").writable, Object.hasOwn(one, "prototype"));

class Tree {
  *walk() {
    yield "leaf";
  }
}
const shared = Object.getPrototypeOf(Object.getPrototypeOf(new Tree().walk()));
console.log(Object.hasOwn(shared, "next"), new Tree().walk(), first());

function* replaced() {
  yield 1;
}
replaced.prototype.next = () => ({ done: true });
console.log([...replaced()]);
replaced.prototype = null;
console.log([...replaced()], Object.getPrototypeOf(replaced()) === shared);
