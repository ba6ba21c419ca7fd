// Prints the stack of errors that are made in many ways.
import { readFileSync } from "node:fs";
import { first, Parser, pick, second } from "./parser.ts";

const two = process.argv.length;
const anything = (text: string) => JSON.parse(text);

function show(title: string, action: () => unknown) {
  try {
    action();
  } catch (error) {
    console.log(`case ${title}\n${(error as Error).stack}`);
  }
}

const down = (n: number): number => (n > 0 ? down(n + 1) + down(n + 2) : 0);

function nest(depth: number): number {
  if (depth === 0) return pick(1);
  return nest(depth - 1) + 1;
}

function afterCatching() {
  try {
    nest(3);
  } catch {}
  pick(two);
}

function* numbers() {
  yield 1;
  yield pick(two);
}

function assertPositive(n: number) {
  const error = new Error("not positive");
  Error.captureStackTrace(error, assertPositive);
  if (n <= 0) throw error;
}

function throwPlain() {
  const plain = { name: "Plain", message: "no error" };
  Error.captureStackTrace(plain);
  console.log("keys", Object.keys(plain).join());
  throw plain;
}

function describeCaller() {
  const before = Error.prepareStackTrace;
  Error.prepareStackTrace = (_, sites) => sites;
  const holder: any = {};
  Error.captureStackTrace(holder, describeCaller);
  const [site] = holder.stack;
  Error.prepareStackTrace = before;
  console.log("site", site.getFunctionName(), site.getFileName().endsWith("frames.ts"), site.isConstructor());
}

function asker() {
  describeCaller();
}

function mixin(base: typeof Error) {
  return class Mixed extends base {
    fail() {
      return pick(two);
    }
  };
}

async function later() {
  await 0;
  show("after await", () => pick(two));
}

console.log("limit", Error.stackTraceLimit);
Error.stackTraceLimit = 4;
show("overflow", () => down(two));
show("limited", () => nest(two * 10));
Error.stackTraceLimit = 0;
show("none", () => pick(two));
Error.stackTraceLimit = Number.POSITIVE_INFINITY;
show("deep", () => nest(two * 10));
show("constructor", () => Parser.make(two + 10));
show("JSON", () => Parser.make(0).parse(`${"[".repeat(500)}!`));
show("subclass", () => Parser.make(0).size);
show("one", () => pick(two - 1));
show("two", () => pick(two));
show("first", () => first(two));
show("second", () => second(two));
show("file", () => readFileSync("/no/such/file"));
show("null", () => anything("null").field);
show("no function", () => anything("{}").method());
show("pattern", () => new RegExp("(".repeat(two)));
show("length", () => "ab".repeat(2 ** 29 * two));
show("after catching", afterCatching);
show("generator", () => [...numbers()]);
show("chain", () =>
  [two, 3] // Each call has its own line.
    .filter((each) => each > 0)
    .map((each) => pick(each)),
);
show("hidden", () => assertPositive(-two));
show("plain object", throwPlain);
show("open class", () => new (mixin(Error))().fail());
asker();
later();
