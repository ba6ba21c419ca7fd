import { marked } from "marked";

console.log(
  marked.parse(
    "# Title\n\nSome *text* with `code` and [a link](http://example.com).\n\n- one\n- [x] two\n\n> quote\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n\n```js\nif (a < b) go();\n```\n",
  ),
);
