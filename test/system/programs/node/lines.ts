import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import * as promises from "node:readline/promises";

const mode = process.argv[2];
if (mode === "whole") console.log(readFileSync(0, "utf8").length);
else if (mode === "events") {
  const lines: string[] = [];
  createInterface({ input: process.stdin, crlfDelay: Infinity })
    .on("line", (line) => lines.push(line))
    .on("close", () => console.log(lines.length, lines.slice(0, 6), lines.at(-1)));
} else if (mode === "question") {
  const reader = promises.createInterface({ input: process.stdin, output: process.stdout });
  console.log(await reader.question("Name? "));
  reader.close();
} else {
  let size = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) size += line.length + 1;
  console.log(size);
}
