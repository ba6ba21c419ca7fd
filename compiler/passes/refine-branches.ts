// Gives a tested local a new value on each side of the branch, so that the analysis can narrow it there.
//
// Method. Each side of a branch starts by writing the local with a `refine` of itself, which says how the test came
// out. `promote-locals.ts` then makes later reads use that value. A test of a field refines the object, which is how
// the members of a union are told apart.
//
// Invariant. A local is refined only if nothing assigns to it between the read that was tested and the branch.
import { makeInstruction } from "../ir/builder.ts";
import type { Block, Comparison, Instruction, InstructionOf, Test } from "../ir/ir.ts";

const MIRRORED: Record<Comparison, Comparison> = { "===": "===", "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

interface Fact {
  read: InstructionOf<"getLocal">;
  test: Test;
  others: Instruction[];
}

/** Whether the local still holds what `read` saw at the end of `last`. */
function isUnchanged(read: InstructionOf<"getLocal">, last: Block): boolean {
  for (let block = last; ; block = block.predecessors[0]) {
    for (let position = block.instructions.length - 1; position >= 0; position--) {
      const instruction = block.instructions[position];
      if (instruction === read) return true;
      const isWrite = instruction.op === "setLocal" && instruction.local === read.local;
      if (isWrite && instruction.args[0].op !== "refine") return false;
    }
    if (block.predecessors.length !== 1) return false;
  }
}

function factsAbout(subject: Instruction, test: Test, others: Instruction[]): Fact[] {
  if (subject.op === "assume" || subject.op === "seal" || subject.op === "convert")
    return factsAbout(subject.args[0], test, others);
  if (subject.op === "getLocal") return [{ read: subject, test, others }];
  const discriminates = test.kind === "truthy" || (test.kind === "compare" && test.operator === "===");
  if (subject.op !== "getField" || !discriminates) return [];
  return factsAbout(
    subject.args[0],
    { kind: "field", name: subject.name, isInternal: subject.isInternal, test },
    others,
  );
}

function factsOf(condition: Instruction): Fact[] {
  if (condition.op !== "test") return factsAbout(condition, { kind: "truthy" }, []);
  const { test } = condition;
  const [left, right] = condition.args;
  if (test.kind !== "compare") return factsAbout(left, test, right ? [right] : []);
  const mirrored: Test = { kind: "compare", operator: MIRRORED[test.operator] };
  return [...factsAbout(left, test, [right]), ...factsAbout(right, mirrored, [left])];
}

export function refineBranches(blocks: Block[]): void {
  for (const block of blocks) {
    const branch = block.instructions[block.instructions.length - 1];
    if (branch.op !== "branch") continue;
    for (const { read, test, others } of factsOf(branch.args[0])) {
      if (!isUnchanged(read, block)) continue;
      block.successors.forEach((edge, side) => {
        const current = makeInstruction({ op: "getLocal", local: read.local }, [], branch.site, edge);
        const refined = makeInstruction(
          { op: "refine", test, holds: side === 0 },
          [current, ...others],
          branch.site,
          edge,
        );
        const write = makeInstruction({ op: "setLocal", local: read.local }, [refined], branch.site, edge);
        edge.instructions.unshift(current, refined, write);
      });
    }
  }
}
