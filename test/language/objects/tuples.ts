function divide(a: number, b: number): [quotient: number, text: string, exact?: boolean] {
  return a % b ? [a / b, "rest"] : [a / b, "even", true];
}
const t = divide(1, 2);
t[0] += 1;
const [q, , exact] = divide(4, 2);
console.log(t, t.length, q, exact, [...t, 0]);
