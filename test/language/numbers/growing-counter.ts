let n = 1;
for (let i = 0; i < 70; i++) {
  n = n * 2 + 1;
  if (i % 7 === 3) console.log(n);
}
let [x, y] = [0, 1];
for (let i = 0; i < 90; i++) [x, y] = [y, x + y];
console.log(x);
