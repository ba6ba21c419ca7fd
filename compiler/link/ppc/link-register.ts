// Where the link register holds a return address that is still needed. Anywhere else, a call can be added for free.
import { type Instruction, JUMP, OPCODE_CONDITIONAL, opcodeOf, RETURN } from "./code.ts";

const REGISTER_FIELD = 0x1f << 21;
export const MOVE_FROM_LINK = 0x7c0802a6;
export const MOVE_TO_LINK = 0x7c0803a6;
const OPCODE_INDIRECT = 19;
const [TO_LINK, TO_COUNT] = [16, 528];

export function isBranch({ word }: Instruction): boolean {
  const opcode = opcodeOf(word);
  if (opcode === OPCODE_INDIRECT) return [TO_LINK, TO_COUNT].includes((word >> 1) & 0x3ff);
  return opcode === OPCODE_CONDITIONAL || opcode === opcodeOf(JUMP);
}

export function movesLink({ word }: Instruction): boolean {
  return (word & ~REGISTER_FIELD) === MOVE_FROM_LINK || (word & ~REGISTER_FIELD) === MOVE_TO_LINK;
}

function setsLink(instruction: Instruction): boolean {
  const { word } = instruction;
  return isBranch(instruction) ? (word & 1) === 1 : (word & ~REGISTER_FIELD) === MOVE_TO_LINK;
}

/** A jump through the count register may be a tail call, so it counts. */
function readsLink(instruction: Instruction): boolean {
  const { word, target } = instruction;
  if (!isBranch(instruction)) return (word & ~REGISTER_FIELD) === MOVE_FROM_LINK;
  return target === undefined && (!setsLink(instruction) || (word & 0x7fe) === (RETURN & 0x7fe));
}

/** For each instruction, 1 if the link register is live before it. */
export function linkLiveness(code: Instruction[]): Uint8Array {
  const live = Uint8Array.from(code, (instruction) => Number(readsLink(instruction)));
  const undecided = code.filter((instruction) => !live[instruction.index] && !setsLink(instruction)).reverse();
  for (let changed = true; changed; ) {
    changed = false;
    for (const { word, target, half, index } of undecided) {
      if (live[index] || !((word !== JUMP && live[index + 1]) || (target && !half && live[target.index]))) continue;
      live[index] = 1;
      changed = true;
    }
  }
  return live;
}
