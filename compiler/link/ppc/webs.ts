// Splits a function's use of registers into webs, each of which can be given another register by itself.
//
// A web is the writes and reads of one register that are connected by the paths on which it is live. Two webs conflict
// if one is written while the other is live. A web is fixed if the calling convention or an instruction decides its
// register. Saved registers need no special case: their old values are fixed webs, from the entry and to the return.
import { CALL, type Instruction, isCall, isExit, JUMP_INDIRECT, opcodeOf } from "./code.ts";
import { D, effectsOf, registerAt, UNKNOWN } from "./effects.ts";
import { LOAD_MANY, onlyUsesConditions, restoresConditions, STORE_MANY } from "./frames.ts";
import { isBranch } from "./link-register.ts";
import { ARGUMENTS, RESULTS, SCRATCH } from "./liveness.ts";
import { moveOf } from "./moves.ts";

export interface Web {
  register: number;
  isFixed: boolean;
  /** The registers that it may have, if no web in `conflicts` has them. */
  choices: number;
  conflicts: Set<Web>;
  /** The fields that name it. */
  places: [item: Instruction, field: number][];
}

const SAVED = ~0x3fff;
/** In some fields, 0 does not mean r0. */
const RENAMEABLE = (SCRATCH & ~1) | SAVED;

interface Step {
  reads: number;
  writes: number;
  /** Whether its registers are implied, and not named in fields. */
  isImplied: boolean;
  next: number[];
}

function forEachBit(mask: number, visit: (bit: number) => void): void {
  for (let left = mask; left !== 0; left &= left - 1) visit(31 - Math.clz32(left & -left));
}

/** Undefined if some instruction is not understood. */
function stepsOf(routine: Instruction[]): Step[] | undefined {
  const start = routine[0].index;
  const cases = routine.flatMap(({ isPinned }, position) => (isPinned && position > 0 ? position : []));
  const steps: Step[] = [];
  for (const [position, item] of routine.entries()) {
    const { word, target } = item;
    const next = isExit(item) || position === routine.length - 1 ? [] : [position + 1];
    const implied = (reads: number, writes = 0, away: number[] = []): number =>
      steps.push({ reads: reads & RENAMEABLE, writes: writes & RENAMEABLE, isImplied: true, next: [...next, ...away] });
    const effects = effectsOf(word);
    const inner = target ? target.index - start : -1;
    if (effects !== UNKNOWN)
      steps.push({ reads: effects.reads & RENAMEABLE, writes: effects.writes & RENAMEABLE, isImplied: false, next });
    else if (isCall(item)) implied(word === CALL ? (target as Instruction).live & ARGUMENTS : ARGUMENTS, SCRATCH);
    else if (isBranch(item) && word & 1) return undefined;
    else if (word === JUMP_INDIRECT) implied(cases.length > 0 ? 0 : ARGUMENTS | SAVED, 0, cases);
    else if (isBranch(item) && routine[inner] === target && target) implied(0, 0, [inner]);
    else if (isBranch(item)) implied(SAVED | (target ? target.live & SCRATCH : RESULTS));
    else if (opcodeOf(word) === STORE_MANY) implied(-1 << registerAt(word, D));
    else if (opcodeOf(word) === LOAD_MANY) implied(0, -1 << registerAt(word, D));
    else if (onlyUsesConditions(word)) implied(restoresConditions(word) ? 1 << 12 : 0);
    else return undefined;
  }
  return steps;
}

function livenessOf(steps: Step[]): { before: Int32Array; after: Int32Array } {
  const [before, after] = [new Int32Array(steps.length), new Int32Array(steps.length)];
  for (let changed = true; changed; ) {
    changed = false;
    for (let at = steps.length - 1; at >= 0; at--) {
      const { reads, writes, next } = steps[at];
      for (const other of next) after[at] |= before[other];
      const live = reads | (after[at] & ~writes);
      changed ||= live !== before[at];
      before[at] = live;
    }
  }
  return { before, after };
}

/** The webs that may change their register. It relies on each instruction's `live`. */
export function websOf(routine: Instruction[]): Web[] {
  const steps = routine.length > 0 && stepsOf(routine);
  if (!steps) return [];
  const { before, after } = livenessOf(steps);
  const usable = steps.reduce((mask, { writes }) => mask | writes, SCRATCH) & RENAMEABLE;

  // Union-find over each register's value before each instruction, and the value that the instruction gives it.
  const parents = new Int32Array(64 * steps.length).fill(-1);
  const rootOf = (node: number): number => {
    let root = node;
    while (parents[root] >= 0) root = parents[root];
    if (root !== node) parents[node] = root;
    return root;
  };
  const unite = (a: number, b: number): void => {
    const [first, second] = [rootOf(a), rootOf(b)];
    if (first !== second) parents[Math.max(first, second)] = Math.min(first, second);
  };
  const entering = (at: number, register: number): number => 64 * at + register;
  const leaving = (at: number, register: number): number =>
    64 * at + register + ((steps[at].writes >>> register) & 1) * 32;
  for (const [at, { next, isImplied }] of steps.entries()) {
    const join = (other: number) => (register: number) => unite(leaving(at, register), entering(other, register));
    for (const other of next) forEachBit(before[other] & usable, join(other));
    const updates = isImplied ? 0 : effectsOf(routine[at].word).updates & usable;
    forEachBit(updates, (register) => unite(entering(at, register), leaving(at, register)));
  }

  const webs = new Map<number, Web>();
  const webAt = (node: number): Web => {
    const root = rootOf(node);
    const web = webs.get(root) ?? {
      register: node & 31,
      isFixed: false,
      choices: usable,
      conflicts: new Set(),
      places: [],
    };
    webs.set(root, web);
    return web;
  };
  const fix = (node: number): void => {
    webAt(node).isFixed = true;
  };
  forEachBit(before[0] & usable, (register) => fix(entering(0, register)));
  for (const [at, { reads, writes, isImplied }] of steps.entries()) {
    const item = routine[at];
    if (isImplied) {
      forEachBit(reads & usable, (register) => fix(entering(at, register)));
      forEachBit(writes & after[at], (register) => fix(leaving(at, register)));
      forEachBit(writes === 0 ? 0 : after[at] & usable & ~writes, (register) => {
        webAt(entering(at, register)).choices &= ~writes;
      });
      continue;
    }
    const { fields, sources } = effectsOf(item.word);
    for (const field of fields) {
      const register = registerAt(item.word, field);
      if ((usable >>> register) & 1)
        webAt((sources.includes(field) ? entering : leaving)(at, register)).places.push([item, field]);
    }
    // A copy may share a register with its source, since they are equal.
    const source = moveOf(item.word)?.from;
    forEachBit(writes, (written) => {
      const web = webAt(leaving(at, written));
      forEachBit((after[at] | writes) & usable & ~(1 << written), (register) => {
        if (register === source) return;
        const other = webAt(leaving(at, register));
        web.conflicts.add(other);
        other.conflicts.add(web);
      });
    });
  }
  return [...webs.values()].filter(({ isFixed, places }) => !isFixed && places.length > 0);
}

/** The webs that must trade between two registers for `web` to get the other. Undefined if one of them cannot. */
export function tradersFor(web: Web, register: number): Web[] | undefined {
  const traders = [web];
  for (const each of traders) {
    const wanted = web.register + register - each.register;
    if (each.isFixed || !((each.choices >>> wanted) & 1)) return undefined;
    for (const other of each.conflicts) if (other.register === wanted && !traders.includes(other)) traders.push(other);
  }
  return traders;
}
