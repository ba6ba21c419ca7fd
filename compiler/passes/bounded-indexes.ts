// Marks the reads whose index was tested against the length of the very value that they read.
//
// Method. The index is followed back through phis and checks. Each path must end at a `refine` that says it was below
// the length, or subtract at least one from a value that was at most the length.
//
// Invariant. The mark says only that this held once. The flow analysis must still find that the index is not negative
// and that the array cannot shrink.
import type { Instruction } from "../ir/ir.ts";

const PASSES_VALUE_ON = new Set<Instruction["op"]>(["refine", "assume", "defined", "toNumber", "convert"]);

/** The values that an instruction may stand for, once what only passes a value on is skipped. */
function origins(value: Instruction, stopsAt: (instruction: Instruction) => boolean): Instruction[] {
  const seen = new Set([value]);
  const found: Instruction[] = [];
  for (const current of seen) {
    if (stopsAt(current) || (current.op !== "phi" && !PASSES_VALUE_ON.has(current.op))) found.push(current);
    else for (const arg of current.op === "phi" ? current.args : [current.args[0]]) seen.add(arg);
  }
  return found;
}

function identityOf(value: Instruction): Instruction {
  const [only, other] = origins(value, () => false);
  return other === undefined ? only : origins(value, ({ op }) => op === "phi")[0];
}

function isDecrement(value: Instruction): boolean {
  const [, step] = value.args;
  return (
    value.op === "arithmetic" &&
    value.operator === "-" &&
    step.op === "const" &&
    typeof step.value === "number" &&
    step.value >= 1
  );
}

function isBelowLength(index: Instruction, owner: Instruction): boolean {
  const isLength = (value: Instruction): boolean => {
    const limit = identityOf(value);
    return limit.op === "getField" && limit.name === "length" && identityOf(limit.args[0]) === identityOf(owner);
  };
  const hasPassed = (value: Instruction, operator: string, negation: string): boolean =>
    value.op === "refine" &&
    value.test.kind === "compare" &&
    value.test.operator === (value.holds ? operator : negation) &&
    isLength(value.args[1]);
  const isBelow = (value: Instruction): boolean => hasPassed(value, "<", ">=");
  const isAtMost = (value: Instruction): boolean =>
    isBelow(value) || hasPassed(value, "<=", ">") || (value.op === "getField" && isLength(value));
  // One less than something that is at most the length is below it. A loop that counts down keeps that true.
  const lowered = new Set<Instruction>();
  const follow = (value: Instruction, isProof: (value: Instruction) => boolean): boolean =>
    origins(value, isProof).every((origin) => isProof(origin) || (isDecrement(origin) && lowered.add(origin.args[0])));
  if (!follow(index, isBelow)) return false;
  for (const value of lowered) if (!follow(value, isAtMost)) return false;
  return true;
}

export function markBoundedIndexes(instructions: Instruction[]): void {
  for (const instruction of instructions) {
    const { args } = instruction;
    if (instruction.op === "getIndex") instruction.isBelowLength = isBelowLength(args[1], args[0]);
    // A method of one argument may have a faster form for such an index.
    if (instruction.op === "call" && instruction.callee.kind === "method" && args.length === 3 && !instruction.spread)
      instruction.isBelowLength = isBelowLength(args[2], args[1]);
  }
}
