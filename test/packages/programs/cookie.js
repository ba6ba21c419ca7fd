import { parse, serialize } from "cookie";

console.log(
  { ...parse("a=1; b=x%20y") },
  serialize("id", "a b", { httpOnly: true, maxAge: 60, sameSite: "lax", expires: new Date(0) }),
);
