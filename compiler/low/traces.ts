// Numbers the frames that a stack trace can show, and marks the code that may make an error.
//
// Each of the user's functions that may make an error, itself or through a call, gets a run of numbers: one for an
// unknown line, and then one for each of its lines. A function that cannot has no frames, and so costs nothing.
//
// The program's table starts with the first number that is not in the constructor of an error. Records of two numbers
// and a text follow. A function's has the length of its run, how many lines lie before it, and its name. One whose
// length is 0 names the file of those that follow.
import type { Site, Source, Title } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import { expression, run, sequence } from "./build.ts";
import type { CallGraph } from "./call-graph.ts";
import type { Code, Expression, Node, Routine, Statement } from "./nodes.ts";
import { packedNumber } from "./packing.ts";
import { RUNTIME_RESULTS } from "./runtime.ts";
import { isStatement } from "./trees.ts";

/** The frames of one function. */
export interface FrameRange {
  unknown: number;
  firstLine: number;
  lastLine: number;
}

export function frameAt({ unknown, firstLine, lastLine }: FrameRange, line: number): number {
  return line >= firstLine && line <= lastLine ? unknown + 1 + line - firstLine : unknown;
}

const NUMERIC = new Set<string>(["bool", "i32", "i64", "f64", "int", "length", "double", "boolean"]);
/** Macros fail only when memory runs out, which is not worth a note at every allocation. */
const NEVER_FAILS =
  /^(TS_|ts_(un)?box_|ts_(throw|unreachable|tighten|or_undefined|renew|array_new_for|string_seal|string_at)$)/;

export class Traces {
  readonly table: number[];
  private readonly graph: CallGraph;
  private readonly failing: Set<Routine>;
  private readonly ranges = new Map<Title, FrameRange>();

  constructor(graph: CallGraph, pathOf: (source: Source) => string) {
    this.graph = graph;
    // Every cycle checks the stack, and otherwise callees come first.
    this.failing = new Set(graph.recursive);
    for (let known = -1; known < this.failing.size; ) {
      known = this.failing.size;
      for (const routine of graph.routines)
        if (!this.failing.has(routine) && routine.statements.some((each) => this.holdsFailure(each)))
          this.failing.add(routine);
    }
    this.table = this.numberFrames(pathOf);
  }

  mayFail(routine: Routine): boolean {
    return this.failing.has(routine);
  }

  framesOf(routine: Routine): FrameRange | undefined {
    return routine.title && this.mayFail(routine) ? this.ranges.get(routine.title) : undefined;
  }

  /** What starts a routine, and its statements with the notes that runtime-c/core/trace.h may turn into code. */
  marked(routine: Routine): { opening: Code; statements: Code } {
    const frames = this.framesOf(routine);
    if (!frames) return { opening: [], statements: routine.statements };
    const frameOf = ({ source, start }: Site): number =>
      source === routine.site?.source ? frameAt(frames, source.locate(start).line) : frames.unknown;
    const located = (code: Code, site: Site | undefined): Code => code.map((each) => ({ ...each, site }));
    const mark = (statement: Statement): Code => {
      const own = statement.parts.filter((part) => !isStatement(part));
      const noted = own.some((part) => this.holdsFailure(part)) ? own.at(-1) : undefined;
      const parts = statement.parts.flatMap((part): readonly Node[] => {
        if (isStatement(part)) return mark(part);
        return [
          part === noted ? expression("call", "TS_AT", part.type, [frameOf(statement.site as Site), part]) : part,
        ];
      });
      const leaving = statement.kind === "return" && located(run("TS_LEAVE"), statement.site);
      return sequence(leaving, [{ ...statement, parts } as Statement]);
    };
    const opening = located(run("TS_ENTER", frameOf(routine.site as Site)), routine.site);
    return { opening, statements: routine.statements.flatMap(mark) };
  }

  private holdsFailure(node: Node): boolean {
    return (!isStatement(node) && this.isFailure(node)) || node.parts.some((part) => this.holdsFailure(part));
  }

  private isFailure(node: Expression): boolean {
    if (node.kind === "invoke")
      return node.type !== "code" && this.failing.has(this.graph.representative(node.subject));
    if (node.kind === "call") return !NUMERIC.has(RUNTIME_RESULTS[node.subject]) && !NEVER_FAILS.test(node.subject);
    if (node.kind !== "native") return node.kind === "indirect";
    const { site, result, parameters } = node.subject;
    return !site.source.isLibrary || ![result, ...parameters].every((type) => NUMERIC.has(type));
  }

  private numberFrames(pathOf: (source: Source) => string): number[] {
    const records: number[] = [];
    const record = (length: number, linesBefore: number, text: string): number =>
      records.push(...packedNumber(length), ...packedNumber(linesBefore), ...Buffer.from(text.replaceAll("\0", "")), 0);
    let [next, firstOrdinary] = [0, 0];
    for (const makesError of [true, false]) {
      firstOrdinary = next;
      const files = new Map<Source, Map<Title, Site>>();
      for (const { title, site } of this.failing)
        if (title?.makesError === makesError && site) memoize(files, site.source, () => new Map()).set(title, site);
      // With packages first, an edit to the user's code keeps their numbers, and so their compiled objects.
      const rank = ([{ isPackage }]: [Source, unknown]): number => (isPackage ? 0 : 1);
      for (const [source, functions] of [...files].sort((a, b) => rank(a) - rank(b))) {
        record(0, 0, pathOf(source));
        for (const [title, { start, end }] of functions) {
          const [firstLine, lastLine] = [source.locate(start).line, source.locate(end).line];
          this.ranges.set(title, { unknown: next, firstLine, lastLine });
          record(lastLine - firstLine + 2, firstLine - 1, title.name);
          next += lastLine - firstLine + 2;
        }
      }
    }
    return [...packedNumber(firstOrdinary), ...records];
  }
}
