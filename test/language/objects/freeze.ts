const o: { a: number } = Object.freeze({ a: 1 });
const list = Object.freeze([1]) as number[];
for (const change of [() => (o.a = 2), () => list.push(2), () => (list[0] = 3)]) {
  try {
    change();
  } catch (e) {
    console.log(e instanceof TypeError);
  }
}
console.log(o, list, Object.isFrozen(o), Object.isFrozen({ b: 1 }));
