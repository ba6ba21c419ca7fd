const add = (a: number, b: number) => a + b;
const one: [number] = [1];
const letters = ["a", "b", "c"];
console.log(letters.toSpliced(...one), letters.toSpliced(1, undefined), letters.splice(...one), letters);
const items = [1, 2, 3];
const replacement: [number, number, number, number] = [1, 1, 8, 9];
console.log(items.splice(...replacement), items, items.splice(1, undefined), Array.prototype.splice.call(items, 2, 1));

const onlyCallback: [typeof add] = [add];
console.log([1, 2].reduce(...onlyCallback), [1, 2].reduceRight(...onlyCallback), Uint8Array.of(3, 4).reduce(add));
console.log([1, 2].reduce((a: unknown, b) => `${a}${b}`, undefined));
console.log([1, 2, 1].lastIndexOf(1), [1, 2, 1].lastIndexOf(1, undefined));

const none: [] = [];
console.log(new Array(...one), Array(...one), new Array(...items), new Array(...none));
console.log([String(...none), String(undefined), Number(...none), Number(undefined)]);

const withReceiver: [(this: { n: number }, item: number) => number, { n: number }] = [
  function (item) {
    return item + this.n;
  },
  { n: 10 },
];
console.log([1].map(...withReceiver), Array.from([1], ...withReceiver), Uint8Array.from([1], ...withReceiver));
new URLSearchParams("a=1").forEach(function (this: string[], value) {
  console.log(this, value);
}, letters);
