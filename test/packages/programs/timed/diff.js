import { applyPatch, createPatch, diffWords } from "diff";
import { below, note, noteNumber, report, rounds, several, word, words } from "./support/input.js";

const edited = (items, make) => items.flatMap((item) => (below(8) > 0 ? [item] : several(below(3), make)));
const pair = (count, make, separator) => {
  const before = several(count, make);
  return [before.join(separator), edited(before, make).join(separator)];
};
const files = several(5, () => pair(2000, () => `${words(2 + below(6))}\n`, ""));
const essays = several(5, () => pair(1000, word, " "));

for (let round = rounds(35); round > 0; round--) {
  for (const [before, after] of files) note(applyPatch(before, createPatch("file", before, after)));
  for (const [before, after] of essays) for (const part of diffWords(before, after)) noteNumber(part.value.length);
}
report();
