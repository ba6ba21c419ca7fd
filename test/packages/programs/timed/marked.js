import { marked } from "marked";
import { note, report, rounds } from "./support/input.js";
import { pages } from "./support/markdown.js";

for (let round = rounds(35); round > 0; round--) for (const page of pages) note(marked.parse(page));
report();
