import { format, inspect } from "node:util";

const v = { z: [1, 2, 3], a: { s: "text", n: null } };
console.log(
  inspect("s"),
  inspect(v, { depth: 0 }),
  inspect(v, { sorted: true, maxArrayLength: 1, maxStringLength: 2 }),
  inspect(v, { compact: false }),
  inspect(v, { breakLength: 20 }),
  inspect(v, { colors: true }),
  format("%d", 1, 2),
);
