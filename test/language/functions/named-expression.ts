const factorial = function self(n: number): number {
  return n < 2 ? 1 : n * self(n - 1);
};
console.log(factorial(20), factorial.name, (() => "now")());
