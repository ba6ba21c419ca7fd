import micromatch from "micromatch";

console.log(
  micromatch(["a/b.js", "a/c.ts", "d.js"], ["**/*.js", "!d*"]),
  micromatch.isMatch("a.txt", "*.{txt,md}"),
  micromatch.braces("x{1..3}", { expand: true }),
);
