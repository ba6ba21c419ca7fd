import MarkdownIt from "markdown-it";

console.log(
  new MarkdownIt({ linkify: true, typographer: true }).render(
    '# Title\n\n"Some" *text* at example.com &amp; `code`\n\n- one\n- two\n\n| a |\n|---|\n| 1 |\n',
  ),
);
