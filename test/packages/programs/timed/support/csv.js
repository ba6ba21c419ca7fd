import { below, pick, several, word, words } from "./input.js";

const row = (at) =>
  `${at},${word()},"${word()}, ${word()}",${below(100000) / 100},${pick(["true", "false"])},"${words(3)} ""${word()}""",${below(50)}`;
export const files = several(10, () => `id,item,buyer,price,paid,remark,count\n${several(1000, row).join("\n")}`);
