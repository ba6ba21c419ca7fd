// Replaces each run of instructions that cold code repeats by a branch to one shared copy. LLVM does this for other
// processors but not for PowerPC, where saving registers and moving arguments make up much of the code.
import { memoize } from "../../memoize.ts";
import { CALL, type Instruction, JUMP, without } from "./code.ts";
import { copyOf, straightBodyOf } from "./copies.ts";
import { type Run, repeatedRuns, savingOf } from "./runs.ts";

/** The percentage of the instructions it covers that a run saves. By total saving, short runs would break up long ones. */
function worthOf(run: Run): number {
  const saving = savingOf(run);
  return saving > 0 ? Math.ceil((100 * saving) / (run.starts.length * run.length)) : 0;
}

/** Takes the best run first. One that has lost occurrences to others is put back at its new worth. */
function chooseRuns(runs: Run[], size: number): Run[] {
  const byWorth = new Map<number, Run[]>();
  const put = (run: Run): number => memoize(byWorth, worthOf(run), () => []).push(run);
  const taken = new Uint8Array(size);
  const chosen: Run[] = [];
  runs.forEach(put);
  for (let worth = Math.max(0, ...byWorth.keys()); worth > 0; worth--) {
    for (const run of byWorth.get(worth)?.sort((a, b) => b.length - a.length) ?? []) {
      let free = 0;
      run.starts = run.starts.filter((start) => {
        if (start < free) return false;
        for (let index = start; index < start + run.length; index++) if (taken[index]) return false;
        free = start + run.length;
        return true;
      });
      if (worthOf(run) < worth) put(run);
      else {
        for (const start of run.starts) taken.fill(1, start, start + run.length);
        chosen.push(run);
      }
    }
  }
  return chosen;
}

/** Returns the new code, with the shared copies at its end. */
export function outline(code: Instruction[]): Instruction[] {
  const dropped = new Set<Instruction>();
  // All are written before any site changes, since a copy depends on the branch that follows its run.
  const shared = chooseRuns(repeatedRuns(code), code.length).map((run) => ({
    run,
    copy: run.kind === "exit" ? [] : copyOf(code, run),
    standsFor: straightBodyOf(code, run),
  }));
  for (const { run, copy, standsFor } of shared) {
    const isExit = run.kind === "exit";
    const target = isExit ? code[run.starts[0]] : copy[0];
    for (const start of run.starts.slice(isExit ? 1 : 0)) {
      const items = code.slice(start, start + run.length);
      const needsFrame = run.kind === "nested" || items.some((item) => item.needsFrame);
      const traced = run.kind === "call" ? items[run.length - 1].traced : undefined;
      // The first instruction changes in place, since others may refer to it.
      Object.assign(items[0], { word: isExit ? JUMP : CALL, target, half: undefined, standsFor, needsFrame, traced });
      for (const item of items.slice(1)) dropped.add(item);
    }
  }
  return without(code.concat(shared.flatMap(({ copy }) => copy)), dropped);
}
