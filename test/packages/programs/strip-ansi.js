import stripAnsi from "strip-ansi";

console.log(stripAnsi("\x1b[4mUnder\x1b[0m \x1b]8;;http://example.com\x07link\x1b]8;;\x07"));
