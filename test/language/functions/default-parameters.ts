let made = 0;
function f(a: number, b = a * 2, c: string | null = `c${++made}`) {
  return [a, b, c];
}
console.log(f(1), f(1, 0), f(1, undefined, null), f(2, 3, undefined));
