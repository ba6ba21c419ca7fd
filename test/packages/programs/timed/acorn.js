import { parse } from "acorn";
import { below, noteNumber, pick, report, rounds, several, word, words } from "./support/input.js";

const name = () => `${word()}_`;
const leaves = [name, name, () => `${below(1000)}`, () => `"${words(2)}"`, () => `this.${word()}`];
const branches = [
  (inner) => `${inner()} ${pick(["+", "*", "===", "&&", "<"])} ${inner()}`,
  (inner) => `${name()}.${word()}(${inner()}, ${inner()})`,
  (inner) => `[${inner()}, ${inner()}]`,
  (inner) => `({ ${word()}: ${inner()}, ${name()} })`,
  (inner) => `(${name()} => ${inner()})`,
  (inner) => `(${inner()} ? ${inner()} : ${inner()})`,
  (inner) => `\`${word()} \${${inner()}}\``,
];
const expression = (depth = 3) => (below(4) >= depth ? pick(leaves)() : pick(branches)(() => expression(depth - 1)));

let declared = 0;
const fresh = () => `${word()}${declared++}`;
const simple = [
  () => `const ${fresh()} = ${expression()};`,
  () => `${name()} = ${expression()}; // ${words(4)}`,
  () => `${name()}(${expression()});`,
  () => `return ${expression()};`,
];
const compound = [
  (body) => `if (${expression()}) ${body()} else ${body()}`,
  (body) => `for (let i = 0; i < ${name()}.length; i++) ${body()}`,
  (body) => `try ${body()} catch (error) ${body()}`,
];
const statement = (depth) => (below(5) >= depth ? pick(simple)() : pick(compound)(() => block(depth - 1)));
const block = (depth) => `{\n${several(2 + below(3), () => `  ${statement(depth)}`).join("\n")}\n}`;
const declarations = [
  () => `/** ${words(8)} */\nexport function ${fresh()}(a, b = 1) ${block(2)}`,
  () => `class ${fresh()} extends ${name()} {\n${several(3, () => `${fresh()}(a) ${block(1)}`).join("\n")}\n}`,
];
const files = several(20, () => several(40, () => pick(declarations)()).join("\n\n"));

for (let round = rounds(15); round > 0; round--) {
  for (const file of files) {
    const tree = parse(file, { ecmaVersion: "latest", sourceType: "module" });
    for (const node of tree.body) noteNumber(node.end + node.type.length);
  }
}
report();
