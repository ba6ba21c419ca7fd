// Inputs that once took endless or quadratic time. They are large enough that a relapse would not finish.
import { limitBacktracking } from "tsc2c:limits";
import { compileScript } from "../../../agent-src/features/code-mode/compile/statements.ts";
import { MarkdownStream } from "../../../agent-src/front-ends/terminal/markdown/stream.ts";
import { CommandPattern } from "../../../agent-src/permissions/command-pattern.ts";
import { operandsOf } from "../../../agent-src/permissions/operands.ts";
import { CHAT } from "../../../agent-src/providers/openai/chat.ts";
import type { ModelRequest } from "../../../agent-src/providers/provider.ts";
import { foreignSchema } from "../../../agent-src/schema/foreign.ts";
import { ForeignValidator } from "../../../agent-src/schema/foreign-validator.ts";
import { parseFrontMatter } from "../../../agent-src/text/front-matter.ts";

/** The last word shown of one line that is nearly all `filler`, and comes in small pieces. */
function lastWordAfter(start: string, filler: string): string {
  const stream = new MarkdownStream(40, "");
  const rows = stream.push(start);
  for (let i = 0; i < 100_000; i++) {
    rows.push(...stream.push(filler.repeat(20)));
    stream.preview();
  }
  return rows.concat(stream.push(" end"), stream.end()).join("").slice(-3);
}

const holes = "const [, a, , ...b] = [, 1, , 2];";
const comparisonsLikeTypes = `let a; [${"a < a, ".repeat(50_000)}];`;
for (const source of [holes, comparisonsLikeTypes]) console.log(compileScript(source, false).instructions.length > 0);
console.log(lastWordAfter("", "-"), lastWordAfter("", " "), lastWordAfter("word", "\t"));

const MANY = 50_000;
const names = Array.from({ length: MANY }, (_, i) => String.fromCharCode(0x100 + i));

/** Its keys all have one safe form, two branches require them, and each refers to a large schema. */
function largeSchema(): unknown {
  const properties: Record<string, unknown> = {};
  for (const name of names) properties[name] = { $ref: "#/$defs/a" };
  return { properties, anyOf: [{ required: names }, { required: names }], $defs: { a: { enum: names } } };
}

/** How many calls come of one whose name is repeated with each piece. */
function callsInPieces(): number {
  const reply = CHAT.collect({ emit: () => {} } as unknown as ModelRequest);
  for (const piece of ['{"a":[', ...names.map(() => "{},"), "{}]}"]) {
    const call = { index: 0, function: { name: "t", arguments: piece } };
    reply.accept(JSON.stringify({ choices: [{ delta: { tool_calls: [call] }, finish_reason: "tool_calls" }] }));
  }
  return reply.finish().content.length;
}

console.log(foreignSchema(largeSchema()).json.required?.at(-1), callsInPieces());
console.log(new ForeignValidator({ items: { enum: names } }).findMismatch([...names, ""])?.path);
console.log(parseFrontMatter(`a: b: c\n  ${"-".repeat(250_000)}`).size);
const find = `find . ${"! -name x -exec wc ; ".repeat(MANY / 5)}`.split(" ");
const filters = operandsOf(`find . ${"! -name x ".repeat(MANY)}`.split(" "), "/", true).descent?.excludedFiles;
console.log(new CommandPattern("rm", true, {}).restricts(find, ""), filters?.length);
console.log(new RegExp(`${names.map((_, i) => `(?<n${i}>a)`).join("")}\\k<n0>`).test("a".repeat(MANY + 1)));

function outcomeUnderLimit(source: string, text: string): string {
  try {
    return String(new RegExp(source).test(text));
  } catch (error) {
    return (error as Error).name;
  }
}

limitBacktracking(1000);
const MOST = "{2000000000}";
const idleRepeats = [`(a)?(?:\\1${MOST})${MOST}`, `${"(".repeat(20)}${"){9}".repeat(20)}`, `(?:(?=(?:b|c){9}))${MOST}`];
console.log(idleRepeats.map((source) => outcomeUnderLimit(source, "b".repeat(20))).join());
console.log(outcomeUnderLimit("(?:ab){100}c", `${"ab".repeat(MANY)}c`));
