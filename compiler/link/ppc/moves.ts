// Removes moves between registers from cold code. LLVM leaves many, above all round calls and 64-bit values.
import { type Instruction, isConditional, labelsOf, without } from "./code.ts";
import { A, B, D, effectsOf, registerAt, UNKNOWN, withRegister } from "./effects.ts";
import { findLiveness, LIVE_CONDITION, SCRATCH } from "./liveness.ts";

const OR = 0x7c000378;
const REGISTER_FIELDS = 0x3fff800;
const COMPARE_UNSIGNED_WITH_ZERO = 0x28000000;
export const COMPARE_WITH_ZERO = 0x2c000000;
const EQUAL_BIT = 2;

export function moveOf(word: number): { to: number; from: number } | undefined {
  const isMove = (word & ~REGISTER_FIELDS) === OR && registerAt(word, D) === registerAt(word, B);
  return isMove ? { to: registerAt(word, A), from: registerAt(word, D) } : undefined;
}

/** Whether a signed comparison of a register with zero can replace this one. The sign makes no difference to equality. */
export function testsLikeSigned(code: Instruction[], index: number, register: number): boolean {
  const [comparison, branch, next] = code.slice(index, index + 3);
  const compares = (kind: number): boolean => comparison.word === withRegister(kind, A, register);
  if (!next || !compares(COMPARE_UNSIGNED_WITH_ZERO)) return !!next && compares(COMPARE_WITH_ZERO);
  return (
    isConditional(branch) &&
    registerAt(branch.word, A) === EQUAL_BIT &&
    !((next.live | (branch.target as Instruction).live) & LIVE_CONDITION)
  );
}

class Moves {
  readonly dropped = new Set<Instruction>();
  private readonly code: Instruction[];
  private readonly labels: Uint8Array;

  constructor(code: Instruction[]) {
    this.code = code;
    this.labels = labelsOf(code);
  }

  /** What runs next, for as long as nothing else leads there and its effects are known. */
  private *following({ index }: Instruction): Generator<Instruction> {
    for (let next = index + 1; next < this.code.length && !this.labels[next]; next++) {
      const item = this.code[next];
      if (!isConditional(item) && effectsOf(item.word) === UNKNOWN) return;
      if (!this.dropped.has(item)) yield item;
    }
  }

  /** Drops later moves between the two registers, while they still hold the same value. */
  dropRepeats(move: Instruction, to: number, from: number): void {
    const both = (1 << to) | (1 << from);
    for (const item of this.following(move)) {
      if (isConditional(item)) continue;
      const again = moveOf(item.word);
      if (again && ((1 << again.to) | (1 << again.from)) === both) {
        this.dropped.add(item);
        this.keepLive(move, item, both);
      } else if (effectsOf(item.word).writes & both) return;
    }
  }

  /** Drops the move if all that read its result can read its source instead. */
  bypass(move: Instruction, to: number, from: number): boolean {
    // In some fields, 0 does not mean r0.
    if (!((1 << to) & SCRATCH) || from === 0) return false;
    const readers: Instruction[] = [];
    let last = move;
    let isDead = !(this.code[move.index + 1].live & (1 << to));
    for (const item of this.following(move)) {
      if (isDead) break;
      const { reads, writes, updates } = effectsOf(item.word);
      const isBranch = isConditional(item);
      if (isBranch && (item.target as Instruction).live & (1 << to)) return false;
      if (!isBranch && reads & (1 << to)) {
        if (updates & (1 << to)) return false;
        readers.push(item);
      }
      last = item;
      isDead = (!isBranch && (writes & (1 << to)) !== 0) || !(this.code[item.index + 1].live & (1 << to));
      if (!isDead && !isBranch && writes & (1 << from)) return false;
    }
    if (!isDead) return false;
    for (const reader of readers)
      for (const field of effectsOf(reader.word).sources)
        if (registerAt(reader.word, field) === to) reader.word = withRegister(reader.word, field, from);
    this.keepLive(move, last, 1 << from);
    this.dropped.add(move);
    return true;
  }

  /** A move can compare with zero as well. */
  absorbComparison(move: Instruction, to: number, from: number): void {
    const comparison = this.code[move.index + 1];
    if (this.labels[comparison.index] || this.dropped.has(comparison)) return;
    if (![to, from].some((register) => testsLikeSigned(this.code, comparison.index, register))) return;
    move.word |= 1;
    this.dropped.add(comparison);
  }

  private keepLive(after: Instruction, upTo: Instruction, registers: number): void {
    for (let index = after.index + 1; index <= upTo.index; index++) this.code[index].live |= registers & SCRATCH;
  }
}

export function removeMoves(code: Instruction[]): Instruction[] {
  findLiveness(code);
  const moves = new Moves(code);
  for (const item of code) {
    const move = item.isCold && !moves.dropped.has(item) && moveOf(item.word);
    if (!move) continue;
    moves.dropRepeats(item, move.to, move.from);
    if (!moves.bypass(item, move.to, move.from)) moves.absorbComparison(item, move.to, move.from);
  }
  return without(code, moves.dropped);
}
