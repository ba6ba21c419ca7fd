// Which scratch registers hold a value that may yet be read. Those are r0, r3 to r12 and the first condition field;
// every other register counts as always live. A direct call reads only the arguments that its callee reads.
import { CALL, CALL_INDIRECT, type Instruction, isConditional, JUMP, RETURN } from "./code.ts";
import { A, effectsOf, FIRST_CONDITION, registerAt, UNKNOWN } from "./effects.ts";

export const SCRATCH = 0x1ff9;
export const LIVE_R0 = 1;
export const LIVE_CONDITION = 1 << 13;
export const ARGUMENTS = 0x7f8;
export const RESULTS = 0x18;
const EVERYTHING = SCRATCH | LIVE_CONDITION;

export function testsFirstCondition({ word }: Instruction): boolean {
  return registerAt(word, A) < 4;
}

const maskOf = (registers: number, state: number): number =>
  (registers & SCRATCH) | (state & FIRST_CONDITION ? LIVE_CONDITION : 0);

function liveBefore(item: Instruction, after: number): number {
  const { word, target } = item;
  if (word === RETURN) return RESULTS;
  if (word === CALL_INDIRECT) return ARGUMENTS;
  if (target && word === CALL) return target.live & ARGUMENTS;
  if (target && word === JUMP) return target.live;
  if (target && isConditional(item)) return after | target.live | (testsFirstCondition(item) ? LIVE_CONDITION : 0);
  const effects = effectsOf(word);
  if (effects === UNKNOWN) return EVERYTHING;
  return (after & ~maskOf(effects.writes, effects.writesState)) | maskOf(effects.reads, effects.readsState);
}

/** Sets each instruction's `live`. It relies on the calling convention, so it must come before any outlining. */
export function findLiveness(code: Instruction[]): void {
  for (const item of code) item.live = 0;
  for (let changed = true; changed; ) {
    changed = false;
    for (let index = code.length - 1, after = 0; index >= 0; index--) {
      after = liveBefore(code[index], after);
      changed ||= after !== code[index].live;
      code[index].live = after;
    }
  }
}
