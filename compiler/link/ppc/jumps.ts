// Shortens chains of branches in cold code, and drops what nothing then reaches.
import { memoize } from "../../memoize.ts";
import { CALL, IF_TRUE, type Instruction, isConditional, isExit, JUMP, labelsOf, RETURN, without } from "./code.ts";
import { isBranch } from "./link-register.ts";

/** Of a conditional branch, in instructions. */
export const FULL_REACH = 0x1fff;
/** This leaves room for chains.ts. Other passes only bring instructions closer. */
export const CONDITIONAL_REACH = 0x1bff;
const PREDICTION = 0x600000;
/** Turns a conditional branch into a conditional return. */
const TO_CONDITIONAL_RETURN = 0xc000020;
const LONGEST_CHAIN = 8;

/** For each instruction, 1 if control may go from it to a return from its function. */
export function mayReturn(code: Instruction[], longjmp: Instruction | undefined): Uint8Array {
  const returns = Uint8Array.from(code, (item) =>
    Number(item !== longjmp && isBranch(item) && !item.target && !(item.word & 1)),
  );
  for (let changed = true; changed; ) {
    changed = false;
    for (let index = code.length - 1; index >= 0; index--) {
      const item = code[index];
      if (returns[index] || item === longjmp) continue;
      const away = item.target && !item.half ? returns[item.target.index] : 0;
      const onward = item.word === JUMP ? 0 : returns[index + 1];
      if (item.word === CALL ? !(away && onward) : !(away || onward)) continue;
      returns[index] = 1;
      changed = true;
    }
  }
  return returns;
}

/** A call that never comes back needs no return address, and as a jump it can be shared and skipped like any other. */
export function jumpToFailures(code: Instruction[], longjmp: Instruction | undefined): void {
  const returns = mayReturn(code, longjmp);
  for (const item of code)
    if (item.isCold && item.word === CALL && !item.traced && !returns[item.target?.index ?? 0]) item.word = JUMP;
}

/** Hints make equal branches look different, and cold code gains nothing from them. */
export function dropPredictions(code: Instruction[]): void {
  for (const item of code) if (item.isCold && isConditional(item)) item.word &= ~PREDICTION;
}

export function destinationOf(start: Instruction): Instruction {
  let item = start;
  for (let hops = 0; hops < LONGEST_CHAIN && item.word === JUMP; hops++) item = item.target as Instruction;
  return item;
}

/** A conditional branch that cannot reach its destination goes to a jump that does, and if it can to one in use. */
function shortenChains(code: Instruction[]): void {
  const relays = new Map<Instruction, Instruction[]>();
  const relaysTo = (destination: Instruction): Instruction[] => memoize(relays, destination, () => []);
  for (const item of code)
    if (item.isCold && item.word === JUMP && item.index > 0 && !isExit(code[item.index - 1]))
      relaysTo(destinationOf(item)).push(item);
  for (const item of code) {
    if (!item.isCold || !item.target || item.half) continue;
    const destination = destinationOf(item.target);
    const reaches = ({ index }: Instruction): boolean => Math.abs(index - item.index) < CONDITIONAL_REACH;
    if (destination.word === RETURN && (item.word === JUMP || isConditional(item))) {
      item.word = item.word === JUMP ? RETURN : item.word | TO_CONDITIONAL_RETURN;
      item.target = undefined;
    } else if (item.word === JUMP || item.word === CALL) item.target = destination;
    else if (isConditional(item) && destination !== item.target) {
      const near = reaches(destination) ? destination : relaysTo(destination).find(reaches);
      if (near) item.target = near;
      else relaysTo(destination).push(item.target);
    }
  }
}

export function tidyJumps(code: Instruction[]): Instruction[] {
  shortenChains(code);
  const labels = labelsOf(code);
  const dropped = new Set<Instruction>();
  let isReached = true;
  for (const item of code) {
    const [next, afterNext] = [code[item.index + 1], code[item.index + 2]];
    isReached ||= labels[item.index] === 1 || !item.isCold;
    if (!item.isCold || dropped.has(item)) continue;
    if (!isReached || (item.word === JUMP && item.target === next)) dropped.add(item);
    else if (isExit(item)) isReached = false;
    else if (isConditional(item) && item.target === afterNext && next.word === JUMP && !labels[next.index]) {
      if (Math.abs((next.target as Instruction).index - item.index) >= CONDITIONAL_REACH) continue;
      item.word ^= IF_TRUE;
      item.target = next.target;
      dropped.add(next);
    }
  }
  return without(code, dropped);
}
