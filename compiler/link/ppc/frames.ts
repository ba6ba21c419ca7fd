// Stack frames of cold functions: one instruction to save and one to restore the general registers, and a spare word.
//
// It matches the prologue that LLVM writes, a run of stores of consecutive registers with no branch into it, and leaves
// any other function as it is.
import { type Instruction, isCall, opcodeOf } from "./code.ts";
import { A, D, effectsOf, registerAt, STACK_POINTER, UNKNOWN, withRegister } from "./effects.ts";
import { isBranch } from "./link-register.ts";

const [ADD, LOAD, STORE, PUSH, LOAD_FLOAT, STORE_FLOAT] = [14, 32, 36, 37, 50, 54];
export const [LOAD_MANY, STORE_MANY] = [46, 47];
const FIRST_SAVED = 14;
const CONDITION_LOGIC = 19;
/** mtcrf from r12, to any fields. */
const RESTORE_CONDITIONS = 0x7d800120;
const PUSH_INDEXED = 0x7c21016e;
const SET_FRAME_POINTER = 0x7c3f0b78;
const FRAME_POINTER = 1 << 31;
/** The bytes at the bottom of a frame, for the chain and a callee's return address. */
const LINKAGE = 8;

export const restoresConditions = (word: number): boolean => (word & ~0xff000) === RESTORE_CONDITIONS;
export const onlyUsesConditions = (word: number): boolean =>
  opcodeOf(word) === CONDITION_LOGIC || restoresConditions(word);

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
  if (!isAtTop || !(first + count === 32 || (first + count === 31 && sparesLast))) return [];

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

/**
 * LLVM reaches the frame through r31 in a function that calls `setjmp`, although the stack pointer stays where it is.
 * Returns the instructions that are then not needed.
 */
export function dropFramePointer(routine: Instruction[]): Instruction[] {
  const setting = routine.findIndex(({ word }) => word === SET_FRAME_POINTER);
  const push = routine.find(({ word }) => isFrameAccess(word, PUSH));
  const save = routine
    .slice(0, setting)
    .find(({ word }) => withRegister(word, D, 31) === word && isFrameAccess(word, STORE));
  if (setting < 0 || !push || !save) return [];
  const size = -offsetOf(push.word);
  const ending = [0x3bff0000 | size, 0x801f0000 | ((offsetOf(save.word) - size) & 0xffff), 0x7fe1fb78, 0x7c1f0378];
  const endings = routine
    .map((item, at) => (item.word === ending[0] >>> 0 ? routine.slice(at, at + ending.length) : []))
    .filter((items) => ending.every((word, nth) => items[nth]?.word === word >>> 0));
  const known = new Set([push, save, routine[setting], ...endings.flat()]);
  const others = routine.filter((item) => !known.has(item) && !isBranch(item) && !onlyUsesConditions(item.word));
  if (others.some(({ word }) => effectsOf(word).writes & (STACK_POINTER | FRAME_POINTER))) return [];
  for (const item of others)
    for (const field of effectsOf(item.word).sources)
      if (registerAt(item.word, field) === 31) item.word = withRegister(item.word, field, 1);
  for (const [pop] of endings) pop.word = frameAccess(ADD, 1, size);
  return [save, routine[setting], ...endings.flatMap((items) => items.slice(1))];
}

/**
 * A frame that holds only saved registers is given one in each of its slots. Its function then starts
 * and ends like many others, and has more registers to choose from.
 */
export function standardiseFrame(routine: Instruction[]): void {
  const users = routine.filter(({ word }) => {
    const { fields } = effectsOf(word);
    return (
      isFrameAccess(word, STORE_MANY) ||
      isFrameAccess(word, LOAD_MANY) ||
      fields.some((field) => registerAt(word, field) === 1)
    );
  });
  const push = users.find(({ word }) => isFrameAccess(word, PUSH));
  const save = users.find(({ word }) => isFrameAccess(word, STORE_MANY));
  if (!push || !save) return;
  const [size, first, offset] = [-offsetOf(push.word), registerAt(save.word, D), offsetOf(save.word)];
  const isMany = ({ word }: Instruction): boolean =>
    word === save.word || word === frameAccess(LOAD_MANY, first, offset);
  const isAbove = ({ word }: Instruction): boolean =>
    [LOAD, STORE, LOAD_FLOAT, STORE_FLOAT].some((opcode) => isFrameAccess(word, opcode)) &&
    registerAt(word, D) !== 1 &&
    offsetOf(word) >= offset + 4 * (32 - first);
  const isPop = ({ word }: Instruction): boolean => word === frameAccess(ADD, 1, size);
  const rest = users.filter((item) => item !== push && !isMany(item));
  const isOpaque = (item: Instruction): boolean =>
    effectsOf(item.word) === UNKNOWN && !isBranch(item) && !isMany(item) && !onlyUsesConditions(item.word);
  if (!rest.every((item) => isPop(item) || isAbove(item)) || routine.some(isOpaque)) return;
  const top = offset + 4 * (32 - first);
  const newFirst = Math.max(FIRST_SAVED, 32 - (top - LINKAGE) / 4);
  for (const item of users.filter(isMany))
    item.word = frameAccess(opcodeOf(item.word), newFirst, top - 4 * (32 - newFirst));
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
