import MarkdownIt from "markdown-it";
import { note, report, rounds } from "./support/input.js";
import { pages } from "./support/markdown.js";

const markdown = new MarkdownIt();
for (let round = rounds(25); round > 0; round--) for (const page of pages) note(markdown.render(page));
report();
