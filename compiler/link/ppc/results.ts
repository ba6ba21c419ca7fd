// Lets a cold function compare its result with zero, so that its callers need not.
import { CALL, type Instruction, instruction, labelsOf, RETURN, renumber, without } from "./code.ts";
import { A, withRegister } from "./effects.ts";
import { isBranch, movesLink } from "./link-register.ts";
import { findLiveness } from "./liveness.ts";
import { COMPARE_WITH_ZERO, testsLikeSigned } from "./moves.ts";

const RESULT = 3;

export function compareResults(code: Instruction[], coldFunctions: Instruction[][]): Instruction[] {
  findLiveness(code);
  const labels = labelsOf(code);
  const comparisons = new Map(coldFunctions.map(([entry]): [Instruction | undefined, Instruction[]] => [entry, []]));
  for (const { word, target, index } of code)
    if (word === CALL && !labels[index + 1] && testsLikeSigned(code, index + 1, RESULT))
      comparisons.get(target)?.push(code[index + 1]);

  const dropped = new Set<Instruction>();
  const returns = new Set<Instruction>();
  for (const routine of coldFunctions) {
    const tests = comparisons.get(routine[0]) ?? [];
    if (tests.length === 0) continue;
    const own = new Set<Instruction | undefined>(routine);
    const exits = routine.filter((item) => isBranch(item) && !(item.word & 1) && !own.has(item.target));
    // The end of a function that has a frame is shared, so there the comparison is free.
    const cost = routine.some(movesLink) ? 0 : exits.length;
    if (tests.length <= cost || exits.some(({ word }) => word !== RETURN)) continue;
    for (const item of tests) dropped.add(item);
    for (const item of exits) returns.add(item);
  }
  const changed = code.flatMap((item) => {
    if (!returns.has(item)) return item;
    item.word = withRegister(COMPARE_WITH_ZERO, A, RESULT);
    return [item, instruction(RETURN)];
  });
  return without(renumber(changed), dropped);
}
