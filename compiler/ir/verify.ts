import { immediateDominators } from "./graph.ts";
import type { Block, Body, Instruction } from "./ir.ts";

const SUCCESSOR_COUNTS: Partial<Record<Instruction["op"], number>> = {
  jump: 1,
  branch: 2,
  try: 2,
  spawn: 2,
  suspend: 1,
  finish: 0,
  return: 0,
  throw: 0,
};

/** Throws if a body breaks the rules that the passes and the emitter rely on. */
export function verifyBody(name: string, body: Body): void {
  const dominator = immediateDominators(body.blocks);
  const dominates = (above: Block, below: Block): boolean => {
    let index = below.index;
    while (index > above.index) index = dominator[index];
    return index === above.index;
  };
  const check = (holds: boolean, instruction: Instruction, rule: string): void => {
    if (!holds) throw new Error(`invalid IR in ${name}: %${instruction.index} (${instruction.op}) ${rule}`);
  };
  for (const instruction of body.instructions) {
    const { block, args } = instruction;
    const expected = instruction === block.instructions.at(-1) ? block.successors.length : undefined;
    check(SUCCESSOR_COUNTS[instruction.op] === expected, instruction, "breaks the block's ending");
    const isPhi = instruction.op === "phi";
    check(!isPhi || args.length === block.predecessors.length, instruction, "needs a value per predecessor");
    args.forEach((arg, position) => {
      const isAvailable = isPhi
        ? dominates(arg.block, block.predecessors[position])
        : arg.index < instruction.index && dominates(arg.block, block);
      check(body.instructions[arg.index] === arg && isAvailable, instruction, "uses a value before it exists");
    });
  }
}
