import wrapAnsi from "wrap-ansi";

console.log(
  JSON.stringify(wrapAnsi("The quick \x1b[31mbrown fox jumped over\x1b[39m the lazy dog", 14, { hard: true })),
);
