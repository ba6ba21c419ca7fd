// Marks the reads whose index was tested against the length of the very value that they read.
import type { Instruction } from "../ir/ir.ts";

const PASSES_VALUE_ON = new Set<Instruction["op"]>(["refine", "assume", "defined", "toNumber"]);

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

function isBelowLength(index: Instruction, owner: Instruction): boolean {
  const isProof = (instruction: Instruction): boolean => {
    if (instruction.op !== "refine" || instruction.test.kind !== "compare") return false;
    if (instruction.test.operator !== (instruction.holds ? "<" : ">=")) return false;
    const limit = identityOf(instruction.args[1]);
    return limit.op === "getField" && limit.name === "length" && identityOf(limit.args[0]) === identityOf(owner);
  };
  return origins(index, isProof).every(isProof);
}

export function markBoundedIndexes(instructions: Instruction[]): void {
  for (const instruction of instructions) {
    const { args } = instruction;
    if (instruction.op === "getIndex") instruction.isBelowLength = isBelowLength(args[1], args[0]);
    const isCharacterRead =
      instruction.op === "call" && instruction.callee.kind === "method" && instruction.callee.name.startsWith("char");
    if (isCharacterRead && args.length === 3 && !instruction.spread)
      instruction.isBelowLength = isBelowLength(args[2], args[1]);
  }
}
