// Finds the runs of instructions that cold code repeats.
//
// Groups of equal runs grow one instruction at a time. A run is entered only at its start. It may hold branches to
// later positions in itself, and conditional branches that leave it, if they all lead where the branch just after the run
// does. A conditional branch is tried in both roles.
import { memoize } from "../../memoize.ts";
import { type Instruction, isCall, isConditional, isExit, JUMP } from "./code.ts";
import { effectsOf, STACK_POINTER } from "./effects.ts";
import { isBranch, linkLiveness, movesLink } from "./link-register.ts";
import { LIVE_CONDITION, LIVE_R0, testsFirstCondition } from "./liveness.ts";

const LONGEST_RUN = 32;

/**
 * How a run's copy is reached. An `exit` never falls through, so the other occurrences just jump to the first. A `call` is
 * called, and ends in a jump to the original callee, which returns to the site. A `plain` run is called and returns. So
 * is a `nested` one, but it makes calls, and must keep its return address meanwhile.
 */
export type Kind = "exit" | "call" | "plain" | "nested";

export interface Run {
  length: number;
  /** In instructions, as an estimate. */
  cost: number;
  kind: Kind;
  /** The positions in the run of the branches that leave it. */
  escapes: number[];
  starts: number[];
}

/** What the members of a group have in common so far. */
interface Prefix {
  length: number;
  /** With earlier rounds' calls written out again. */
  copyLength: number;
  /** The furthest position to which an inner branch leads. */
  reach: number;
  escapes: number[];
  calls: number;
  usesLink: boolean;
  movesStack: boolean;
}

/** Two instructions keep the return address. Later rounds share the three that return to it. */
const NESTING_COST = 3;
const ESCAPE_COST = 2;
/** How much of a copy is left, on average, once later rounds have shared its parts. */
const LASTING_SHARE = 0.8;

export function savingOf({ length, cost, starts }: Run): number {
  return starts.length * (length - 1) - cost * LASTING_SHARE;
}

/** Numbers that are equal for equal instructions. Where a conditional branch leads makes no difference. */
export function identities(code: Instruction[]): Int32Array {
  const known = new Map<number, number>();
  return Int32Array.from(code, (item) => {
    const target = item.target && !isConditional(item) ? item.target.index + 1 : 0;
    const key = item.word + 2 ** 32 * target;
    // A copy writes out a call that stands for a run, but must make an ordinary call to the same place.
    return memoize(known, item.standsFor ? -key : key, () => known.size);
  });
}

/** For each instruction, the last position at which a run through it may start, since all that leads to it must be inside. */
function latestStarts(code: Instruction[]): Int32Array {
  const starts = Int32Array.from(code, ({ isPinned, index }) => (isPinned ? -1 : index));
  for (const item of code) {
    if (!item.target) continue;
    const { index } = item.target;
    const isForward = (item.word === JUMP || isConditional(item)) && index > item.index;
    starts[index] = Math.min(starts[index], isForward ? item.index : -1);
  }
  return starts;
}

class Search {
  readonly runs: Run[] = [];
  private readonly code: Instruction[];
  private readonly identity: Int32Array;
  private readonly latestStart: Int32Array;
  private readonly isLinkLive: Uint8Array;

  constructor(code: Instruction[]) {
    this.code = code;
    this.identity = identities(code);
    this.latestStart = latestStarts(code);
    this.isLinkLive = linkLiveness(code);
  }

  extend(group: number[], prefix: Prefix): void {
    const { code, identity, latestStart } = this;
    const { length, reach, escapes } = prefix;
    const [straight, inner, escaping] = [0, 1, 2].map(() => new Map<number, number[]>());
    const add = (groups: Map<number, number[]>, key: number, start: number): number =>
      memoize(groups, key, () => []).push(start);
    for (const start of group) {
      const item = code[start + length];
      const way = escapes.length > 0 ? code[start + escapes[0]].target : undefined;
      if (!item?.isCold || item === way || (length > 0 && latestStart[item.index] < start)) continue;
      if (isConditional(item) || (item.word === JUMP && reach > length)) {
        const distance = (item.target as Instruction).index - item.index;
        if (distance > 0 && length + distance <= LONGEST_RUN) add(inner, item.word * LONGEST_RUN + distance, start);
        if (item.word !== JUMP && item.target !== item && (way ?? item.target) === item.target)
          add(escaping, item.word, start);
      } else if (!isBranch(item) || isCall(item) || isExit(item)) add(straight, identity[item.index], start);
    }
    for (const starts of straight.values()) if (starts.length > 1) this.grow(starts, prefix);
    for (const starts of inner.values()) {
      if (starts.length < 2) continue;
      const target = (code[starts[0] + length].target as Instruction).index - starts[0];
      this.grow(starts, { ...prefix, reach: Math.max(reach, target) }, true);
    }
    for (const starts of escaping.values())
      if (starts.length > 1) this.grow(starts, { ...prefix, escapes: [...escapes, length] }, true);
  }

  private grow(starts: number[], before: Prefix, isFork = false): void {
    const last = this.code[starts[0] + before.length];
    const makesCall = isCall(last) && !last.standsFor;
    const writesStack = (item: Instruction): boolean =>
      !isBranch(item) && (effectsOf(item.word).writes & STACK_POINTER) !== 0;
    const prefix = {
      ...before,
      length: before.length + 1,
      copyLength: before.copyLength + (last.standsFor?.length ?? 1),
      calls: before.calls + Number(makesCall),
      usesLink: before.usesLink || movesLink(last),
      movesStack: before.movesStack || (last.standsFor ?? [last]).some(writesStack),
    };
    const { length, copyLength, reach, escapes, calls, usesLink } = prefix;
    const isWhole = reach < length && escapes.length === 0;
    if (isExit(last) && !isFork) {
      const canShare = (start: number): boolean =>
        this.code.slice(start, start + length).every(({ traced }) => !traced?.frames.length);
      if (isWhole)
        this.offer({
          length,
          cost: length - 1,
          kind: "exit",
          escapes,
          starts: calls > 0 ? starts.filter(canShare) : starts,
        });
      return;
    }
    if (!usesLink && makesCall && calls === 1 && isWhole)
      this.offer({ length, cost: copyLength, kind: "call", escapes, starts });
    else if (!usesLink && reach <= length && length > 1) this.offerReturning(starts, prefix);
    if (length < LONGEST_RUN) this.extend(starts, prefix);
  }

  private offerReturning(all: number[], { length, copyLength, escapes, calls, movesStack }: Prefix): void {
    const { code } = this;
    const kind = calls > 0 ? "nested" : "plain";
    const cost = copyLength + (calls > 0 ? NESTING_COST : 1);
    if ((calls > 0 && movesStack) || all.length * (length - 1) <= cost * LASTING_SHARE) return;
    const canNest = (start: number): boolean => {
      for (let index = start; index < start + length; index++) if (code[index].needsFrame) return false;
      return !((code[start].live | code[start + length].live) & LIVE_R0);
    };
    const starts = all.filter((start) => !this.isLinkLive[start] && (calls === 0 || canNest(start)));
    if (escapes.length === 0) this.offer({ length, cost, kind, escapes, starts });
    else this.offerEscaping({ length, cost, kind, escapes, starts });
  }

  /** The branch after the run stays. To make it take the others' place, the copy may have to change its condition. */
  private offerEscaping({ length, cost, kind, escapes, starts }: Run): void {
    const { code } = this;
    const byBranch = new Map<number, number[]>();
    for (const start of starts) {
      const branch = code[start + length];
      if (isConditional(branch) && branch.target === code[start + escapes[0]].target && branch.target !== branch)
        memoize(byBranch, branch.word, () => []).push(start);
    }
    for (const [word, alike] of byBranch) {
      const agrees = escapes.every((position) => code[alike[0] + position].word === word);
      const canChange = (branch: Instruction): boolean =>
        testsFirstCondition(branch) && !((branch.target as Instruction).live & LIVE_CONDITION);
      const usable = agrees ? alike : alike.filter((start) => canChange(code[start + length]));
      this.offer({ length, cost: cost + (agrees ? 0 : ESCAPE_COST), kind, escapes, starts: usable });
    }
  }

  private offer(run: Run): void {
    if (savingOf(run) > 0) this.runs.push(run);
  }
}

export function repeatedRuns(code: Instruction[]): Run[] {
  const search = new Search(code);
  const empty = { length: 0, copyLength: 0, reach: 0, escapes: [], calls: 0, usesLink: false, movesStack: false };
  search.extend([...code.keys()], empty);
  return search.runs;
}
