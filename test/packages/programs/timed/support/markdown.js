import { below, pick, several, word, words } from "./input.js";

const spans = [
  () => words(6),
  () => words(9),
  () => `*${words(2)}*`,
  () => `**${words(2)}**`,
  () => `\`${word()} < ${word()}\``,
  () => `[${words(2)}](https://example.com/${word()})`,
  () => `${words(4)} & ${word()}.`,
];
const line = () => several(2 + below(3), () => pick(spans)()).join(" ");
const row = () => `| ${word()} | ${pick(spans)()} | ${below(1000)} |`;
const blocks = [
  () => `${"#".repeat(1 + below(3))} ${words(4)}`,
  () => several(3, line).join("\n"),
  () => several(2, line).join("\n"),
  () => several(4, () => `- ${line()}`).join("\n"),
  () => several(3, (at) => `${at + 1}. ${line()}\n   - ${words(3)}`).join("\n"),
  () => `> ${line()}\n> ${line()}`,
  () => `\`\`\`js\n${several(5, () => `${word()}("${word()}") && ${word()};`).join("\n")}\n\`\`\``,
  () => `| a | b | c |\n|---|:-:|--:|\n${several(4, row).join("\n")}`,
];
export const pages = several(20, () => several(60, () => pick(blocks)()).join("\n\n"));
