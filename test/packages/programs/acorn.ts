import { parse } from "acorn";

console.log(
  JSON.stringify(
    parse("export class A extends B { #x = /a+/u; async *f(...r) { for (const [a] of r) yield `${a ?? 1}`; } }", {
      ecmaVersion: "latest",
      sourceType: "module",
    }),
  ),
);
try {
  parse("let a = (1;", { ecmaVersion: 2020 });
} catch (error) {
  console.log(String(error));
}
