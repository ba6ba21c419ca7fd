// Replaces each run of instructions that cold code repeats by a branch to one shared copy. LLVM does this for other
// processors but not for PowerPC, where saving registers and moving arguments make up much of the code.
import { memoize } from "../../memoize.ts";
import { CALL, CALL_INDIRECT, type Instruction, instruction, JUMP, JUMP_INDIRECT, RETURN, renumber } from "./code.ts";
import { isBranch, linkLiveness, movesLink } from "./link-register.ts";

const LONGEST_RUN = 32;

/**
 * How a run ends decides how its copy is reached. An `exit` never falls through, so the other places just jump to
 * the first, and it may hold calls. A `call` is called, and ends in a jump to the original callee, which returns to the
 * site. A `plain` run is called and returns.
 */
type Ending = "exit" | "call" | "plain";

interface Run {
  length: number;
  /** The length of a copy, in which earlier rounds' calls are written out again. */
  copyLength: number;
  ending: Ending;
  starts: number[];
}

/** Undefined for an instruction that cannot move. */
function endingOf(item: Instruction): Ending | undefined {
  if (!item.isCold) return undefined;
  if (!isBranch(item) || item.standsFor) return "plain";
  if (item.word === CALL || item.word === CALL_INDIRECT) return "call";
  return item.word === JUMP || item.word === RETURN || item.word === JUMP_INDIRECT ? "exit" : undefined;
}

/** In instructions. */
function savingOf({ length, copyLength, ending, starts }: Run): number {
  const cost = { exit: length - 1, call: copyLength, plain: copyLength + 1 };
  return starts.length * (length - 1) - cost[ending];
}

/** Numbers that are equal for equal instructions. */
function identities(code: Instruction[]): Int32Array {
  const known = new Map<number, number>();
  return Int32Array.from(code, ({ word, target }) =>
    memoize(known, word + 2 ** 32 * (target ? target.index + 1 : 0), () => known.size),
  );
}

/** Grows groups of equal runs one instruction at a time. */
function repeatedRuns(code: Instruction[]): Run[] {
  const identity = identities(code);
  const endings = code.map(endingOf);
  const isLinkLive = linkLiveness(code);
  const runs: Run[] = [];

  function extend(group: number[], length: number, copyLength: number, usesLink: boolean): void {
    const byNext = new Map<number, number[]>();
    for (const start of group) {
      const next = start + length;
      if (endings[next] === undefined || (length > 0 && code[next].isLabel)) continue;
      memoize(byNext, identity[next], () => []).push(start);
    }
    for (const all of byNext.values()) {
      if (all.length < 2) continue;
      const ending = endings[all[0] + length] as Ending;
      const nowUsesLink = usesLink || movesLink(code[all[0] + length]);
      const starts = ending === "plain" ? all.filter((start) => !isLinkLive[start]) : all;
      const added = code[all[0] + length].standsFor?.length ?? 1;
      const run = { length: length + 1, copyLength: copyLength + added, ending, starts };
      if (savingOf(run) > 0 && (ending === "exit" || !nowUsesLink)) runs.push(run);
      if (ending !== "exit" && run.length < LONGEST_RUN)
        extend(all, run.length, run.copyLength, nowUsesLink || ending === "call");
    }
  }
  extend([...code.keys()], 0, 0, false);
  return runs;
}

/** Takes the best run first. One that has lost places to others is put back at its new worth. */
function chooseRuns(runs: Run[], size: number): Run[] {
  const bySaving = new Map<number, Run[]>();
  const put = (run: Run): number => memoize(bySaving, savingOf(run), () => []).push(run);
  const taken = new Uint8Array(size);
  const chosen: Run[] = [];
  runs.forEach(put);
  for (let saving = Math.max(0, ...bySaving.keys()); saving > 0; saving--) {
    for (const run of bySaving.get(saving)?.sort((a, b) => b.length - a.length) ?? []) {
      let free = 0;
      run.starts = run.starts.filter((start) => {
        if (start < free) return false;
        for (let index = start; index < start + run.length; index++) if (taken[index]) return false;
        free = start + run.length;
        return true;
      });
      if (savingOf(run) < saving) put(run);
      else {
        for (const start of run.starts) taken.fill(1, start, start + run.length);
        chosen.push(run);
      }
    }
  }
  return chosen;
}

function bodyOf(code: Instruction[], { length, starts }: Run): Instruction[] {
  const items = code.slice(starts[0], starts[0] + length).flatMap((item) => item.standsFor ?? item);
  return items.map((item) => ({ ...item, isLabel: false }));
}

function copyOf(code: Instruction[], run: Run): Instruction[] {
  const copy = bodyOf(code, run);
  const last = copy[copy.length - 1];
  if (run.ending === "plain") copy.push(instruction(RETURN));
  else last.word = last.word === CALL ? JUMP : JUMP_INDIRECT;
  return copy;
}

/** Returns the new code, with the shared copies at its end. */
export function outline(code: Instruction[]): Instruction[] {
  const isGone = new Uint8Array(code.length);
  const copies = chooseRuns(repeatedRuns(code), code.length).flatMap((run) => {
    const isExit = run.ending === "exit";
    const copy = isExit ? [] : copyOf(code, run);
    const target = isExit ? code[run.starts[0]] : copy[0];
    const standsFor = run.ending === "plain" ? bodyOf(code, run) : undefined;
    target.isLabel = true;
    for (const start of run.starts.slice(isExit ? 1 : 0)) {
      // The first instruction changes in place, since others may refer to it.
      Object.assign(code[start], { word: isExit ? JUMP : CALL, target, half: undefined, standsFor });
      isGone.fill(1, start + 1, start + run.length);
    }
    return copy;
  });
  return renumber(code.filter(({ index }) => !isGone[index]).concat(copies));
}
