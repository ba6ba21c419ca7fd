import ignore from "ignore";

console.log(
  ignore()
    .add("*.log\n!keep.log\n/build/\ndocs/**/*.tmp")
    .filter(["a.log", "keep.log", "build/x", "src/build/x", "docs/a/b.tmp"]),
);
