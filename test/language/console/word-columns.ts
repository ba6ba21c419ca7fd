console.log("the quick brown fox jumps over the lazy dog and 漢字 keeps on running".split(" "));
console.log(
  { list: Array.from({ length: 8 }, (_, i) => ({ i })) },
  Array.from({ length: 7 }, (_, i) => "w".repeat(i * 5)),
);
