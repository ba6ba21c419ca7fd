const handlers: ((a: number, b: string) => unknown)[] = [() => 0, (a) => a / 2, (a, b) => b + a, (...all) => all];
console.log(
  handlers.map((h) => h(1, "b")),
  ["1", "2", "3"].map(parseInt),
  ["1.5"].map(Number),
  [0, 1].filter(Boolean),
  [1].map(String),
);
