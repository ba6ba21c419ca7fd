const ops: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "/": (a, b) => a / b,
  max: Math.max,
};
for (const name of ["+", "/", "max", "?"]) console.log(name, ops[name]?.(1, 2));
