import { SourceMapConsumer, SourceMapGenerator } from "source-map-js";

const generator = new SourceMapGenerator({ file: "out.js" });
for (const line of [1, 2, 3])
  generator.addMapping({
    source: "in.ts",
    name: `n${line}`,
    original: { line: line * 2, column: 4 },
    generated: { line: 1, column: line * 10 },
  });
console.log(
  generator.toString(),
  new SourceMapConsumer(generator.toJSON()).originalPositionFor({ line: 1, column: 25 }),
);
