// A zero may lose its sign only where nothing can tell.
function wrap(value: number, size: number): number {
  return ((value % size) + size) % size;
}

const names = ["zero", "one"];
for (let a = -2; a <= 2; a++) {
  for (let b = -1; b <= 1; b++) {
    const product = a * b;
    let total = -a;
    for (let turn = 0; turn < 2; turn++) total += product;
    console.log(product, product + 0, product - 0, -product, total, 1 / (a * b), (a * b) ** -1, wrap(a, 2));
    console.log(`${a * b}`, names[a * b], a * b === 0, Math.min(a * b, 0), Math.max(a * b, -0), Math.abs(a % 2));
    if (product === 0) console.log(product, Object.is(product, -0), Math.sqrt(product), product % 1);
  }
}

for (let turn = 0; turn < 3; turn++) {
  const operand: any = turn === 2 ? "text" : -turn;
  const sum: unknown = operand + operand;
  console.log(sum === 0);
}
