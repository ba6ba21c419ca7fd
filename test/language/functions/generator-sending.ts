function* sum(): Generator<number, string, number> {
  let total = 0;
  while (total < 10) total += yield total;
  return `done ${total}`;
}
const g = sum();
console.log(g.next(99), g.next(4), g.next(0.5), g.next(7));
