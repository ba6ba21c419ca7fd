// Finds the calls in a linked program that may be on the stack when an error is made, and the frames of each.
//
// The program and the runtime are compiled with line tables, and nothing else is. So the calls that matter are those
// from code that has lines to code that has lines. One call stands for several frames if its function was inlined.
import { type FrameRange, frameAt } from "../../low/traces.ts";
import { type ElfExecutable, MACHINE_PPC } from "../macho-elf.ts";
import { viewOf } from "../macho-format.ts";
import type { RangeVisitor } from "./cursor.ts";
import { visitFrameSizes } from "./frame-sizes.ts";
import { type InlinedCall, visitInlinedCalls } from "./inlining.ts";
import { visitLines } from "./lines.ts";

export interface TracedCall {
  returnAddress: number;
  /** Innermost first. A call in the library or the runtime has none. */
  frames: number[];
  /** The words in the C frame of the function that makes it, or 0 where that is not needed. */
  frameWords: number;
}

/** They are called all over a program, and never make an error. */
const HARMLESS = ["ts_throw", "ts_unreachable"];

interface Candidate {
  returnAddress: number;
  /** Undefined for a call through a pointer. */
  target: number | undefined;
  line?: number;
  routine?: string;
  inlined: InlinedCall[];
  frameWords: number;
}

const [X86_CALL, PPC_CALL, PPC_CALL_MASK, PPC_INDIRECT_CALL] = [0xe8, 0x48000001, 0xfc000003, 0x4e800421];

/** Intel code is not decoded, so some bytes only look like calls. Their entries are true, and never used. */
function candidatesIn({ machine, sections }: ElfExecutable): Candidate[] {
  const { address = 0, contents = new Uint8Array() } = sections.find(({ name }) => name === ".text") ?? {};
  const view = viewOf(contents);
  const found: Candidate[] = [];
  const add = (end: number, target?: number): number =>
    found.push({ returnAddress: address + end, target, inlined: [], frameWords: 0 });
  if (machine === MACHINE_PPC) {
    for (let at = 0; at < contents.length; at += 4) {
      const word = view.getUint32(at);
      if (word === PPC_INDIRECT_CALL) add(at + 4);
      else if ((word & PPC_CALL_MASK) === PPC_CALL) add(at + 4, address + at + (((word - 1) << 6) >> 6));
    }
  } else {
    for (let at = 0; at + 5 <= contents.length; at++)
      if (contents[at] === X86_CALL) add(at + 5, address + at + 5 + view.getInt32(at + 1, true));
  }
  return found;
}

/** Applies what is said of a range of addresses to the calls in it. */
function annotate<Value>(calls: Candidate[], apply: (call: Candidate, value: Value) => void): RangeVisitor<Value> {
  return (start, end, value) => {
    let [low, high] = [0, calls.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (calls[middle].returnAddress > start) high = middle;
      else low = middle + 1;
    }
    for (; low < calls.length && calls[low].returnAddress <= end; low++) apply(calls[low], value);
  };
}

function framesOf({ routine = "", inlined, line = 0 }: Candidate, ranges: Map<string, FrameRange>): number[] {
  // clang marks a copy of a function with a suffix.
  const routines = [routine.split(".")[0], ...inlined.map(({ callee }) => callee)];
  const frames = routines.flatMap((name, depth) => {
    const range = ranges.get(name);
    return range ? [frameAt(range, inlined[depth]?.line ?? line)] : [];
  });
  return frames.reverse();
}

/** In order of address. */
export function findTracedCalls(
  executable: ElfExecutable,
  frames: Record<string, FrameRange>,
  needsSizes: boolean,
): TracedCall[] {
  const candidates = candidatesIn(executable);
  const functions = executable.symbols.filter(({ isFunction }) => isFunction);
  const rowStarts = new Set<number>();
  const setLine = annotate<number>(candidates, (call, line) => Object.assign(call, { line }));
  visitLines(executable, (start, end, line) => {
    rowStarts.add(start);
    setLine(start, end, line);
  });
  const callees = new Set(
    functions
      .filter(({ name, address }) => rowStarts.has(address) && !HARMLESS.includes(name))
      .map(({ address }) => address),
  );
  const calls = candidates.filter(
    ({ line, target }) => line !== undefined && (target === undefined || callees.has(target)),
  );
  const setRoutine = annotate<string>(calls, (call, routine) => Object.assign(call, { routine }));
  for (const { name, address, size } of functions) setRoutine(address, address + size, name);
  visitInlinedCalls(
    executable,
    annotate(calls, (call, inlined) => call.inlined.push(inlined)),
  );
  if (needsSizes)
    visitFrameSizes(
      executable,
      annotate(calls, (call, size) => Object.assign(call, { frameWords: size / executable.wordSize })),
    );
  const ranges = new Map(Object.entries(frames));
  return calls.map((call) => ({
    returnAddress: call.returnAddress,
    frames: framesOf(call, ranges),
    frameWords: call.frameWords,
  }));
}
