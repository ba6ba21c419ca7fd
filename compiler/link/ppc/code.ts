// Linked PowerPC code as a list of instructions that refer to each other, so that some can be removed or moved.
import type { ElfReference, ElfSection } from "../macho-elf.ts";
import { viewOf } from "../macho-format.ts";
import type { TracedCall } from "../traces/calls.ts";

export interface Instruction {
  /** With zero in the field that `target` fills. */
  word: number;
  /** What it branches to, or takes half of the address of. */
  target: Instruction | undefined;
  /** Which half, if it is not a branch. */
  half: "high" | "low" | undefined;
  /** Whether its address is held in data, such as a table of functions or of a switch's cases. */
  isPinned: boolean;
  /** Whether it was compiled for size, and so may be made slower. */
  isCold: boolean;
  /** For a call of shared instructions that do not branch, those instructions. */
  standsFor: Instruction[] | undefined;
  /** The scratch registers that are live before it, as `findLiveness` last found them. All, until then. */
  live: number;
  /** For a call: whether no copy that keeps its return address in the frame may make it. See copies.ts. */
  needsFrame: boolean;
  /** For a call whose return address a stack trace may read. It must stay a call, and no other may share it. */
  traced: TracedCall | undefined;
  /** Its position in the list, kept current by `renumber`. */
  index: number;
}

export const [RELOCATION_WORD, RELOCATION_LOW, RELOCATION_HIGH] = [1, 4, 6];
const BRANCH_RELOCATIONS = [10, 11, 18, 23];

export const JUMP = 0x48000000;
export const CALL = 0x48000001;
export const RETURN = 0x4e800020;
export const JUMP_INDIRECT = 0x4e800420;
export const CALL_INDIRECT = 0x4e800421;

export const OPCODE_CONDITIONAL = 16;
const OPCODE_BRANCH = 18;
/** The bit of a conditional branch that says whether it is taken when its condition is true, or when false. */
export const IF_TRUE = 0x1000000;
const DROPPED = -1;

export function opcodeOf(word: number): number {
  return word >>> 26;
}

export function highAdjusted(address: number): number {
  return ((address + 0x8000) >>> 16) & 0xffff;
}

export function instruction(word: number, target?: Instruction, isCold = true): Instruction {
  return {
    word: word >>> 0,
    target,
    half: undefined,
    isPinned: false,
    isCold,
    standsFor: undefined,
    live: -1,
    needsFrame: false,
    traced: undefined,
    index: 0,
  };
}

/** Whether it branches on one bit of the condition register, and does nothing else. */
export function isConditional({ word }: Instruction): boolean {
  return opcodeOf(word) === OPCODE_CONDITIONAL && (word & 0x2800003) === 0x800000;
}

export function isCall({ word }: Instruction): boolean {
  return word === CALL || word === CALL_INDIRECT;
}

/** Whether it never passes on to the next instruction. */
export function isExit({ word }: Instruction): boolean {
  return word === JUMP || word === RETURN || word === JUMP_INDIRECT;
}

/** For each instruction, 1 if anything but the previous one leads to it. */
export function labelsOf(code: Instruction[]): Uint8Array {
  const labels = new Uint8Array(code.length);
  for (const { isPinned, target, index } of code) {
    if (isPinned) labels[index] = 1;
    if (target) labels[target.index] = 1;
  }
  return labels;
}

/** Drops instructions. What led to one now leads to the next that stays, which is also left as its `target`. */
export function without(code: Instruction[], dropped: Set<Instruction>): Instruction[] {
  let next = code[code.length - 1];
  for (const item of code.toReversed()) {
    if (dropped.has(item)) {
      item.target = next;
      next.isPinned ||= item.isPinned;
    } else next = item;
  }
  const kept = code.filter((item) => !dropped.has(item));
  for (const item of kept) if (item.target && dropped.has(item.target)) item.target = item.target.target;
  for (const item of dropped) item.index = DROPPED;
  return renumber(kept);
}

/** The instruction that now stands where this one stood. */
export function survivor(item: Instruction): Instruction {
  return item.index === DROPPED ? survivor(item.target as Instruction) : item;
}

/** Those that have not been dropped. */
export function remainderOf(items: Instruction[]): Instruction[] {
  return items.filter(({ index }) => index !== DROPPED);
}

export function renumber(code: Instruction[]): Instruction[] {
  for (let index = 0; index < code.length; index++) code[index].index = index;
  return code;
}

function displacementMask(word: number): number {
  return opcodeOf(word) === OPCODE_BRANCH ? 0x3fffffc : opcodeOf(word) === OPCODE_CONDITIONAL ? 0xfffc : 0;
}

/** Reads `words`, where undefined marks one that was removed. `at` finds an instruction by its original address. */
export function decode(
  text: ElfSection,
  words: (number | undefined)[],
  coldEnd: number,
  references: ElfReference[],
): { code: Instruction[]; at: (address: number) => Instruction } {
  // A last, empty instruction stands for the end of the code.
  const items = [...words, 0].map((word, index) =>
    word === undefined ? undefined : instruction(word, undefined, text.address + 4 * index < coldEnd),
  );
  const at = (address: number): Instruction => {
    for (let index = (address - text.address) >> 2; index >= 0 && index < items.length; index++) {
      const found = items[index];
      if (found) return found;
    }
    throw new Error(`address ${address.toString(16)} is not in the code`);
  };
  const refer = (from: Instruction, mask: number, address: number): void => {
    from.word = (from.word & ~mask) >>> 0;
    from.target = at(address);
  };

  for (const [index, item] of items.entries()) {
    const mask = item ? displacementMask(item.word) : 0;
    const unusedBits = Math.clz32(mask);
    if (item && mask) refer(item, mask, text.address + 4 * index + (((item.word & mask) << unusedBits) >> unusedBits));
  }
  for (const { address, type, target } of references) {
    if (type === RELOCATION_WORD) at(target).isPinned = true;
    else if (type === RELOCATION_LOW || type === RELOCATION_HIGH) {
      refer(at(address), 0xffff, target);
      at(address).half = type === RELOCATION_LOW ? "low" : "high";
    } else if (!BRANCH_RELOCATIONS.includes(type)) throw new Error(`relocation type ${type} is not supported`);
  }
  return { code: renumber(items.filter((item) => item !== undefined)), at };
}

export function encode(code: Instruction[], start: number): Uint8Array {
  const bytes = new Uint8Array(4 * code.length);
  const view = viewOf(bytes);
  for (const { word, target, half, index } of code) {
    let field = 0;
    if (target && half)
      field = half === "low" ? (start + 4 * target.index) & 0xffff : highAdjusted(start + 4 * target.index);
    else if (target) {
      const distance = 4 * (target.index - index);
      if (Math.abs(2 * distance + 4) > displacementMask(word) + 4) throw new Error("a branch is out of range");
      field = distance & displacementMask(word);
    }
    view.setUint32(4 * index, word | field);
  }
  return bytes;
}
