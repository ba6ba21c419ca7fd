const box = { n: 1 };
const list = [1, 2];
function spoil(b: { n: number }, l: number[]) {
  b.n /= 3;
  l.push(0.5, 2 ** 40);
}
console.log(box, list);
spoil(box, list);
console.log(box, list);
