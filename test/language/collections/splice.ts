for (const [at, count] of [
  [1, 2],
  [-1, 5],
  [9, 1],
  [0, 0],
  [2, -1],
]) {
  const a = [0, 1, 2, 3];
  console.log(a.splice(at, count, 7, 8.5), a);
}
const b = ["a", "b", "c"];
console.log(b.splice(1), b);
