import esprima from "esprima";

console.log(
  JSON.stringify(esprima.parseScript("function f(a, b = 2) { return [a, ...b].map((x) => x * 2); }")),
  esprima.tokenize("a += 1"),
);
