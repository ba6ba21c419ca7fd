console.log([
  "5".padStart(3, "0"),
  "a".padEnd(4, "€x"),
  "abc".padStart(2),
  " \t\u00a0x \ufeff\n".trim(),
  " x ".trimStart(),
  " x ".trimEnd(),
  "ab".repeat(3),
]);
try {
  "a".repeat(-1);
} catch (e) {
  console.log(e instanceof RangeError);
}
