function show(a: number, b: number) {
  console.log(a % b, a * b, a / b, -a, a - b, a + b);
}
show(-4, 2);
show(0, -5);
show(-0, 0);
show(0, 0);
show(-0, -0);
console.log(
  Math.round(-0.4),
  Math.ceil(-0.5),
  Math.trunc(-0.9),
  Math.min(0, -0),
  Math.max(-0, 0),
  Math.sign(-0),
  `${-0}`,
);
let zero = -0;
console.log(zero, zero++, zero);
