// The main optimisations fire. Where one has a condition, a twin function that breaks it shows what is being looked for.
import { describe, expect, test } from "vitest";
import { lowerToRoutines } from "../../compiler/emit/emit.ts";
import { Emitter } from "../../compiler/emit/emitter.ts";
import { withCompiledPatterns } from "../../compiler/link/patterns.ts";
import { assign, callRoutine, evaluate, leave, named, number, sequence } from "../../compiler/low/build.ts";
import { CallGraph } from "../../compiler/low/call-graph.ts";
import type { Code, Routine } from "../../compiler/low/nodes.ts";
import { findAll } from "../../compiler/low/trees.ts";
import { typeFaults } from "../../compiler/low/verify.ts";
import { once } from "../../compiler/memoize.ts";
import { analyzed, emitted, scratchProgram } from "../support/oracle.ts";

const PROGRAM = `
const count = process.argv.length;
const kept: unknown[] = [];

function checksum(bytes: Uint8Array): number {
  let total = 0;
  for (let i = 0; i < bytes.length; i++) total = (total + bytes[i]) & 0xffff;
  return total;
}
function pick(bytes: Uint8Array, position: number): number | undefined {
  return bytes[position];
}

function spaces(text: string): number {
  let total = 0;
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) === 32) total++;
  return total;
}

class Point {
  constructor(public x: number, public y: number) {}
}
function passing(x: number): number {
  const point = new Point(x, x + 1);
  return point.x * point.y;
}
function escaping(x: number): void {
  kept.push(new Point(x, x + 1));
}

class Square {
  constructor(public side: number) {}
  area(): number { return this.side * this.side; }
}
class Strip {
  constructor(public side: number) {}
  area(): number { return this.side * 3; }
}
function areaOfSquare(square: Square): number { return square.area(); }
function areaOfEither(shape: Square | Strip): number { return shape.area(); }
function sideOfEither(shape: Square | Strip): number { return shape.side; }

function letters(length: number): string {
  let text = "";
  for (let i = 0; i < length; i++) text += "ab";
  return text;
}

function risky(x: number): number {
  if (x > 100) throw new Error("large");
  return x;
}
function guardsNothing(x: number): number {
  try { return x * 2; } catch { return 0; }
}
function onlyRethrows(x: number): number {
  try { return risky(x); } catch (error) { throw error; }
}
function recovers(x: number): number {
  try { return risky(x); } catch { return 0; }
}

function unused(x: number): number { return x * x; }
function discards(x: number): number {
  unused(x);
  return x + 1;
}

function triangle(n: number): number { return n < 1 ? 0 : n + triangle(n - 1); }
const points = [new Point(count, 1), new Point(2, count)];
function inLoop(i: number): number { return points[i].x + points[i + 1].y + points[i + 2].x; }
function outOfLoop(i: number): number { return points[i].y + points[i + 1].x + points[i + 2].y; }
for (let i = outOfLoop(count); i > 0; i--) kept.push(inLoop(i), new Array(i));
console.log(triangle(count));

const bytes = new Uint8Array(count);
const shape = count > 5 ? new Square(count) : new Strip(count);
escaping(spaces(process.argv[1]));
console.log(checksum(bytes), pick(bytes, count - 3), passing(count), kept, letters(count), discards(count));
console.log(areaOfSquare(new Square(count)), areaOfEither(shape), sideOfEither(shape));
console.log(guardsNothing(count), onlyRethrows(count), recovers(count), /a+b/.test(letters(count)));
`;

const world = once(() => analyzed(scratchProgram({ "main.ts": PROGRAM })));
const routines = once(() => lowerToRoutines(new Emitter(world())).graph.routines);

const copiesOf = (name: string, among = routines()) =>
  among.filter((routine) => routine.name === name && !routine.site?.source.isLibrary);

function only(name: string, among = routines()): Routine {
  const copies = copiesOf(name, among);
  expect(copies).toHaveLength(1);
  return copies[0];
}

const runtimeCalls = ({ declarations, statements }: Routine) =>
  findAll([...declarations, ...statements], "call").map(({ subject }) => subject);
const callsIn = (name: string) => runtimeCalls(only(name));
const calleesOf = (name: string) => findAll(only(name).statements, "invoke").map(({ subject }) => subject.name);
const branchesIn = (name: string) => findAll(only(name).statements, "if").length;

test("whole numbers stay in machine integers", () => {
  const { statements, result } = only("checksum");
  expect(result).toBe("i32");
  expect(new Set(findAll(statements, "variable").map(({ type }) => type))).toEqual(new Set(["i32", "bool", "ref"]));
});

test("a number that is stored without its tag is a fault", () => {
  const statements = assign(named("tagged", "value"), named("whole", "i32"));
  expect(typeFaults({ ...only("checksum"), statements })).toEqual(["checksum: assign takes i32 for value"]);
});

test("an index that was compared with the length is not checked again", () => {
  expect(callsIn("checksum")).toContainEqual(expect.stringContaining("VIEW_ELEMENT"));
  expect(callsIn("checksum")).not.toContainEqual(expect.stringContaining("INDEX"));
  expect(calleesOf("spaces")).toEqual(["charCodeAt$inside"]);
  expect(callsIn("pick")).toContainEqual(expect.stringContaining("INDEX"));
});

test("an object that does not escape is on the stack", () => {
  expect(callsIn("passing")).toContain("TS_STACK_CELL");
  expect(callsIn("passing")).not.toContain("TS_NEW");
  expect(callsIn("escaping")).toContain("TS_NEW");
});

test("a method is called directly, after a test of the type only if there are several", () => {
  expect([calleesOf("areaOfSquare"), branchesIn("areaOfSquare")]).toEqual([["area"], 0]);
  expect([calleesOf("areaOfEither"), branchesIn("areaOfEither")]).toEqual([["area", "area"], 1]);
});

test("types whose fields lie alike share one arm", () => {
  expect(callsIn("sideOfEither")).toEqual(["TS_FIELD"]);
});

test("the program's routines that come out the same are folded", () => {
  const { graph } = lowerToRoutines(new Emitter(world()));
  const called = graph.routines.flatMap(({ statements }) => findAll(statements, "invoke"));
  expect(called.some(({ subject }) => graph.representative(subject) !== subject)).toBe(true);
});

test("recursive routines fold, unless something that they call differs", () => {
  const routine = (statements: Code): Routine => ({ ...only("checksum"), site: undefined, statements });
  const recursive = (result: number): Routine => {
    const outer = routine([]);
    outer.statements = sequence(evaluate(callRoutine(outer)), leave(callRoutine(routine(leave(number(result))))));
    return outer;
  };
  const roots = [1, 1, 2].map(recursive);
  const graph = new CallGraph(roots);
  expect(roots.map((root) => roots.indexOf(graph.representative(root)))).toEqual([0, 0, 2]);
});

test("a local string grows in place", () => {
  expect(callsIn("letters")).toContainEqual(expect.stringContaining("ts_string_append"));
  expect(callsIn("letters")).not.toContain("ts_string_concat");
});

test("only a handler that can matter sets a jump buffer", () => {
  const setsOne = (name: string) => callsIn(name).includes("TS_SETJMP");
  expect(["guardsNothing", "onlyRethrows", "recovers"].map(setsOne)).toEqual([false, false, true]);
});

test("a call with no effect and an unused result is dropped, with its function", () => {
  expect([calleesOf("discards"), copiesOf("unused")]).toEqual([[], []]);
});

test("a short function with many checks is inlined if a loop leads to it", () => {
  expect([only("inLoop").inlining, only("outOfLoop").inlining]).toEqual(["always", undefined]);
});

test("a recursive function is inlined into itself, and checks the stack only past its base case", () => {
  const [twin, outer] = copiesOf("triangle");
  expect([twin.inlining, runtimeCalls(twin).includes("TS_CHECK_STACK")]).toEqual(["always", false]);
  const check = outer.statements.findIndex((each) => findAll([each], "call")[0]?.subject === "TS_CHECK_STACK");
  expect(check).toBeGreaterThan(outer.statements.findIndex(({ kind }) => kind === "if"));
});

test("an array that is made with a length gets its holes in its own cell", () => {
  expect(routines().map(runtimeCalls)).toContainEqual(
    expect.arrayContaining(["ts_array_new_for", "ts_array_start_holes"]),
  );
});

test("a regular expression becomes a C function", async () => {
  const { files } = await withCompiledPatterns(emitted(world()));
  expect(files.find(({ name }) => name === "patterns.c")?.text).toContain("match_pattern0");
});

describe("speed or size", () => {
  const coldFunction = (number: number) => `
    function setting${number}(words: string[]): number {
      let total = ${number};
      for (const word of words) for (let i = 0; i < word.length; i++) total = (total * 31 + word.charCodeAt(i)) | 0;
      return total;
    }`;
  const numbers = Array.from({ length: 60 }, (_, number) => number);
  const mixed = once(() =>
    analyzed(
      scratchProgram({
        "main.ts": `
          ${numbers.map(coldFunction).join("")}
          function distance(x: number): number { const point = { x, y: x / 2 }; return Math.sqrt(point.x * point.y); }
          function fibonacci(n: number): number { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
          function complain(x: number): Error { const parts = { x, y: x / 2 }; return new Error(\`\${parts.x + parts.y}\`); }
          function work(): number {
            let total = 0;
            for (let i = 0; i < 100000; i++) {
              total += distance(i);
              if (total < 0) throw complain(total);
            }
            return total;
          }
          if (process.argv[2] === "settings") console.log(${numbers.map((number) => `setting${number}(process.argv)`)});
          console.log(work(), fibonacci(process.argv.length));`,
      }),
    ),
  );
  const BUDGET = 150;

  test("a small program is all compiled for speed", () => {
    expect(routines().filter(({ isHot }) => !isHot)).toEqual([]);
  });

  test("a tight budget goes to loops, recursion and what they call", () => {
    const all = lowerToRoutines(new Emitter(mixed(), BUDGET)).graph.routines;
    const names = ["work", "distance", "fibonacci", "complain"];
    expect(names.map((name) => only(name, all).isHot)).toEqual([true, true, true, false]);
    expect(numbers.filter((number) => only(`setting${number}`, all).isHot).length).toBeLessThan(10);
    expect(runtimeCalls(only("distance", all))).toContain("TS_STACK_CELL");
    expect(runtimeCalls(only("complain", all))).not.toContain("TS_STACK_CELL");
  });

  test("each kind has files of its own", () => {
    const { files } = emitted(mixed(), BUDGET);
    const goalsOf = (name: string) =>
      files.filter(({ text }) => new RegExp(` ${name}_F\\d+\\(.*\\{`).test(text)).map(({ isHot }) => isHot);
    expect(["work", "fibonacci"].map(goalsOf)).toEqual([[true], [true]]);
    expect(numbers.flatMap((number) => goalsOf(`setting${number}`))).toContain(false);
  });
});
