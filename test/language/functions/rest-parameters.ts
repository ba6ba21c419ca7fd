function f(first?: number, ...rest: number[]) {
  rest.push(0);
  return [first, rest];
}
const args = [1, 2, 3];
console.log(f(), f(1), f(...args), f(9, ...args, 8, ...new Set([7])), args);
