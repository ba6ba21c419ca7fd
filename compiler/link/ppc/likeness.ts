// Makes cold code more alike, so that more of it can be shared.
//
// It counts how often each pair of neighbouring instructions occurs, and climbs towards common pairs by changes that
// keep the meaning: giving a value another register, and moving an instruction past others that do not depend
// on it. A change stays if it raises the sum of the logarithms of the counts.
// The counts are hashed, and a collision can only cost a few bytes.
import { type Instruction, isConditional, labelsOf, remainderOf, without } from "./code.ts";
import { commute, effectsOf, withRegister } from "./effects.ts";
import { findLiveness } from "./liveness.ts";
import { moveOf } from "./moves.ts";
import { tradersFor, type Web, websOf } from "./webs.ts";

const TABLE_BITS = 22;
const FURTHEST_MOVE = 4;
/** Each sweep makes the common pairs more common, which draws others to them. */
const SWEEPS = 3;
const FAVOURED_REGISTERS = [3, 4, 5, 6, 12, 31, 30, 29, 28, 27, 26, 25, 24];
/** A move of a register to itself is dropped. */
const IDLE_MOVE_WORTH = 20;

/** A new word for each of some positions in the code, in ascending order. */
type Change = [index: number, word: number][];

class Pairs {
  private readonly counts = new Int32Array(1 << TABLE_BITS);
  private readonly code: Instruction[];
  private readonly labels: Uint8Array;

  constructor(code: Instruction[], labels: Uint8Array) {
    this.code = code;
    this.labels = labels;
    for (const { index, isCold } of code) if (isCold) this.tally(index, 1);
  }

  /** Makes the change if that is an improvement, and says whether it did. */
  attempt(change: Change, bonus = 0): boolean {
    const exchange = (): void => {
      for (const entry of change) [this.code[entry[0]].word, entry[1]] = [entry[1], this.code[entry[0]].word];
    };
    const loss = this.tallyAround(change, -1);
    exchange();
    if (this.tallyAround(change, 1) + bonus > loss + 1e-6) return true;
    this.tallyAround(change, -1);
    exchange();
    this.tallyAround(change, 1);
    return false;
  }

  private tallyAround(change: Change, delta: number): number {
    let [sum, last] = [0, -1];
    for (const [index] of change) {
      if (index !== last) sum += this.tally(index, delta);
      last = index + 1;
      sum += this.tally(last, delta);
    }
    return sum;
  }

  /** Counts, or stops counting, the pair that ends here. Returns what that one occurrence is worth. */
  private tally(index: number, delta: number): number {
    if (index === 0 || this.labels[index]) return 0;
    const hash = Math.imul(Math.imul(this.keyAt(index - 1), 0x9e3779b1) ^ this.keyAt(index), 0x85ebca6b);
    const slot = hash >>> (32 - TABLE_BITS);
    this.counts[slot] += delta;
    return Math.log(this.counts[slot] + Number(delta < 0));
  }

  private keyAt(index: number): number {
    const item = this.code[index];
    const key = item.target && !isConditional(item) ? item.word + item.target.index * 4 : item.word;
    return Math.imul(key ^ (key >>> 15), 0x2c1b3c6d) ^ (key >>> 13);
  }
}

const isIdleMove = (word: number): boolean => {
  const move = moveOf(word);
  return move !== undefined && move.to === move.from;
};

function trade(pairs: Pairs, traders: Web[], sum: number): void {
  const words = new Map<Instruction, number>();
  for (const { register, places } of traders)
    for (const [item, field] of places)
      words.set(item, withRegister(words.get(item) ?? item.word, field, sum - register));
  let idleMoves = 0;
  const change: Change = [];
  for (const [item, word] of words) {
    idleMoves += Number(isIdleMove(word)) - Number(isIdleMove(item.word));
    change.push([item.index, word]);
  }
  change.sort((a, b) => a[0] - b[0]);
  if (pairs.attempt(change, idleMoves * IDLE_MOVE_WORTH)) for (const web of traders) web.register = sum - web.register;
}

function rename(pairs: Pairs, routine: Instruction[]): void {
  for (const web of websOf(routine)) {
    for (const register of FAVOURED_REGISTERS) {
      const traders = register === web.register ? undefined : tradersFor(web, register);
      if (traders) trade(pairs, traders, web.register + register);
    }
  }
}

function reorder(pairs: Pairs, code: Instruction[], labels: Uint8Array, { index, word }: Instruction): void {
  for (const direction of [1, -1]) {
    const passed: Change = [];
    for (let at = index + direction; Math.abs(at - index) <= FURTHEST_MOVE; at += direction) {
      const other = code[at];
      if (!other?.isCold || other.target || labels[Math.max(at, at - direction)]) break;
      if (!commute(effectsOf(word), effectsOf(other.word))) break;
      passed.push([at - direction, other.word]);
      const change: Change = [...passed.map(([position, moved]): Change[0] => [position, moved]), [at, word]];
      if (pairs.attempt(direction > 0 ? change : change.reverse())) return;
    }
  }
}

export function increaseLikeness(original: Instruction[], coldFunctions: Instruction[][]): Instruction[] {
  let code = original;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const labels = labelsOf(code);
    const pairs = new Pairs(code, labels);
    findLiveness(code);
    for (const routine of coldFunctions) rename(pairs, remainderOf(routine));
    for (const item of code) if (item.isCold && !item.target) reorder(pairs, code, labels, item);
    code = without(code, new Set(code.filter(({ word, isCold }) => isCold && isIdleMove(word))));
  }
  return code;
}
