import { z } from "zod";

const User = z.object({
  name: z.string().min(2),
  email: z.email(),
  age: z.number().int().optional(),
  tags: z.array(z.enum(["a", "b"])).default([]),
});
console.log(User.parse({ name: "Ada", email: "ada@example.com" }));
const result = User.safeParse({ name: "A", email: "no", age: 1.5, tags: ["c"] });
console.log(result.error?.issues.map(({ path, message }) => `${path.join(".")}: ${message}`));
