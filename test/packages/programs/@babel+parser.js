import { parse } from "@babel/parser";

console.log(
  JSON.stringify(
    parse("export const f = async <T,>(a: T) => <b c={a}>text</b>;", {
      sourceType: "module",
      plugins: ["typescript", "jsx"],
    }).program,
  ),
);
