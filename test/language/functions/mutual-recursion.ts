function run(n: number) {
  const even = (k: number): boolean => k === 0 || odd(k - 1);
  const odd = (k: number): boolean => k !== 0 && even(k - 1);
  return even(n);
}
console.log(run(10), run(7));
