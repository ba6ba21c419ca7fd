// Stack frames of cold functions: one instruction to save and one to restore the general registers, and a spare word.
//
// It matches the prologue that LLVM writes, a run of stores of consecutive registers with no branch into it, and leaves
// any other function as it is.
import { type Instruction, isCall, opcodeOf } from "./code.ts";
import { A, D, effectsOf, registerAt, UNKNOWN, withRegister } from "./effects.ts";
import { isBranch } from "./link-register.ts";

const [LOAD, STORE, PUSH, STORE_FLOAT, LOAD_MANY, STORE_MANY] = [32, 36, 37, 54, 46, 47];
const FIRST_SAVED = 14;
const CONDITION_LOGIC = 19;
/** mtcrf from r12, to any fields. */
const RESTORE_CONDITIONS = 0x7d800120;
const PUSH_INDEXED = 0x7c21016e;

const offsetOf = (word: number): number => (word << 16) >> 16;

export function frameAccess(opcode: number, register: number, offset: number): number {
  return ((opcode << 26) | (register << D) | (1 << A) | (offset & 0xffff)) >>> 0;
}

function isFrameAccess(word: number, opcode: number): boolean {
  return opcodeOf(word) === opcode && registerAt(word, A) === 1;
}

/**
 * The calling convention gives every register from the first that is saved up to r31 a slot at the top of the frame,
 * below the floating-point registers. So `stmw` and `lmw` may cover r31 even where the function leaves it alone.
 * Returns the instructions that they replace.
 */
export function mergeSaves(routine: Instruction[], labels: Uint8Array): Instruction[] {
  const push = routine.findIndex(({ word }) => isFrameAccess(word, PUSH));
  if (push < 0) return [];
  const isSave = ({ word }: Instruction): boolean => isFrameAccess(word, STORE) && registerAt(word, D) >= FIRST_SAVED;
  // The return address is stored first, if at all.
  const start = routine.findIndex((item, position) => position > push && position <= push + 2 && isSave(item));
  if (start < 0 || routine.slice(1, start + 1).some(({ index }) => labels[index])) return [];
  const [first, offset] = [registerAt(routine[start].word, D), offsetOf(routine[start].word)];
  const accessOf = (opcode: number, nth: number): number => frameAccess(opcode, first + nth, offset + 4 * nth);
  let count = 1;
  while (first + count < 32 && routine[start + count]?.word === accessOf(STORE, count)) count++;
  const end = offset + 4 * (32 - first);
  const isAtTop =
    end === -offsetOf(routine[push].word) ||
    routine.some(({ word }) => isFrameAccess(word, STORE_FLOAT) && offsetOf(word) === end);
  const sparesLast = !routine.some(({ word }) =>
    effectsOf(word).fields.some((field) => registerAt(word, field) === 31),
  );
  if (count < 2 || !isAtTop || !(first + count === 32 || (first + count === 31 && sparesLast))) return [];

  const merged: Instruction[] = [];
  const merge = (position: number, opcode: number, nthAt: (nth: number) => number, many: number): boolean => {
    const items = routine.slice(position, position + count);
    const matches = (item: Instruction, nth: number): boolean =>
      item.word === accessOf(opcode, nthAt(nth)) && (nth === 0 || !labels[item.index]);
    if (items.length < count || !items.every(matches)) return false;
    items[0].word = accessOf(many, 0);
    merged.push(...items.slice(1));
    return true;
  };
  if (!merge(start, STORE, (nth) => nth, STORE_MANY)) return [];
  const firstRestore = accessOf(LOAD, count - 1);
  for (const [position, { word }] of routine.entries())
    if (word === firstRestore) merge(position, LOAD, (nth) => count - 1 - nth, LOAD_MANY);
  return merged;
}

/** The registers that may trade places throughout a function: those that only `stmw` saves and only `lmw` restores. */
export function exchangeableRegisters(routine: Instruction[]): number[] {
  const save = routine.find(({ word }) => isFrameAccess(word, STORE_MANY));
  if (!save) return [];
  const [first, offset] = [registerAt(save.word, D), offsetOf(save.word)];
  const isUnderstood = (item: Instruction): boolean => {
    const { word } = item;
    if (isFrameAccess(word, LOAD)) return offsetOf(word) < offset || offsetOf(word) >= offset + 4 * (32 - first);
    if (item === save || word === frameAccess(LOAD_MANY, first, offset)) return true;
    return (
      effectsOf(word) !== UNKNOWN ||
      isBranch(item) ||
      opcodeOf(word) === CONDITION_LOGIC ||
      (word & ~0xff000) === RESTORE_CONDITIONS
    );
  };
  return routine.every(isUnderstood) ? Array.from({ length: 32 - first }, (_, nth) => first + nth) : [];
}

/**
 * A frame starts with the address of the one before, which only a stack trace, or a function with a huge or growing
 * frame, reads back. Shared copies borrow that word, so this marks the calls round which they may not.
 */
export function markCallsThatNeedFrame(routine: Instruction[], setjmp: Instruction | undefined): void {
  const readsChain = routine.some(
    ({ word }) => withRegister(word, D, 0) === frameAccess(LOAD, 0, 0) || (word & ~0xf800) === PUSH_INDEXED,
  );
  const isTraced = routine.some(({ traced }) => traced);
  // By the time that `setjmp` returns again, the word has been put to other uses.
  for (const item of routine)
    item.needsFrame = isCall(item) && (readsChain || isTraced || (!!setjmp && item.target === setjmp));
}

export const BORROW_CHAIN = frameAccess(STORE, 0, 0);
export const READ_CHAIN = frameAccess(LOAD, 0, 0);
