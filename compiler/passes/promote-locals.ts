// Replaces locals by the values that they hold, with phis where paths meet (static single assignment).
//
// Method. A phi goes at each block on the dominance frontier of the local's writes, if the local is live there. One
// walk over the blocks in order then replaces each read by the nearest write among its dominators.
//
// Invariant. The locals that remain are those that an exception handler or a debugger must find in memory.
import { makeInstruction } from "../ir/builder.ts";
import { guardedBlocks, immediateDominators, liveOnEntry } from "../ir/graph.ts";
import type { Block, Instruction, Local } from "../ir/ir.ts";

interface Usage {
  /** Blocks that read the local before writing it. */
  readers: Set<Block>;
  writers: Set<Block>;
  /** The writers that do more than refine. */
  assigners: Set<Block>;
}

function findUsage(blocks: Block[]): Map<Local, Usage> {
  const usages = new Map<Local, Usage>();
  for (const block of blocks) {
    for (const instruction of block.instructions) {
      if (instruction.op !== "getLocal" && instruction.op !== "setLocal") continue;
      const usage = usages.get(instruction.local) ?? { readers: new Set(), writers: new Set(), assigners: new Set() };
      usages.set(instruction.local, usage);
      if (instruction.op === "getLocal") {
        if (!usage.assigners.has(block)) usage.readers.add(block);
        continue;
      }
      usage.writers.add(block);
      if (instruction.args[0].op !== "refine") usage.assigners.add(block);
    }
  }
  return usages;
}

function dominanceFrontiers(blocks: Block[], dominator: number[]): Set<Block>[] {
  const frontiers = blocks.map(() => new Set<Block>());
  for (const block of blocks) {
    for (const predecessor of block.predecessors) {
      for (let at = predecessor.index; at !== dominator[block.index]; at = dominator[at]) frontiers[at].add(block);
    }
  }
  return frontiers;
}

interface Placement {
  phis: Map<Instruction, Local>;
  /** Locals that a handler reads after its guarded code wrote them. They stay in memory. */
  pinned: Set<Local>;
}

function placePhis(blocks: Block[], dominator: number[]): Placement {
  const frontiers = dominanceFrontiers(blocks, dominator);
  const guarded = guardedBlocks(blocks);
  const placement: Placement = { phis: new Map(), pinned: new Set() };
  for (const [local, { readers, writers, assigners }] of findUsage(blocks)) {
    const live = liveOnEntry(readers, assigners, guarded);
    if (local.isShown || [...assigners].some(({ handler }) => handler !== undefined && live.has(handler))) {
      placement.pinned.add(local);
      continue;
    }
    const joins = new Set<Block>();
    const sources = new Set(writers);
    for (const source of sources) {
      for (const join of frontiers[source.index]) {
        if (joins.has(join)) continue;
        joins.add(join);
        sources.add(join);
        if (!live.has(join)) continue;
        const phi = makeInstruction({ op: "phi" }, [], join.instructions[0].site, join);
        phi.label = local.name;
        join.instructions.unshift(phi);
        placement.phis.set(phi, local);
      }
    }
  }
  return placement;
}

export function promoteLocals(blocks: Block[]): void {
  const dominator = immediateDominators(blocks);
  const { phis, pinned } = placePhis(blocks, dominator);
  const [entry] = blocks;
  const unset = makeInstruction({ op: "const", value: undefined }, [], entry.instructions[0].site, entry);
  const replacements = new Map<Instruction, Instruction>();
  const written = blocks.map(() => new Map<Local, Instruction>());

  const valueAt = (block: Block, local: Local): Instruction => {
    for (let at = block.index; ; at = dominator[at]) {
      const value = written[at].get(local);
      if (value || at === 0) return value ?? unset;
    }
  };

  /** Returns whether the instruction stays. */
  const rename = (instruction: Instruction): boolean => {
    const { block } = instruction;
    // Asked before renaming, after which a copy of another, refined local would look the same.
    const onlyRefines = instruction.args[0]?.op === "refine";
    instruction.args = instruction.args.map((arg) => replacements.get(arg) ?? arg);
    if (instruction.op === "phi") written[block.index].set(phis.get(instruction) as Local, instruction);
    if (instruction.op !== "getLocal" && instruction.op !== "setLocal") return true;
    const [value] = instruction.args;
    if (pinned.has(instruction.local)) return !onlyRefines;
    if (instruction.op === "getLocal") {
      replacements.set(instruction, valueAt(block, instruction.local));
    } else {
      value.label ??= instruction.local.name;
      written[block.index].set(instruction.local, value);
    }
    return false;
  };

  for (const block of blocks) block.instructions = block.instructions.filter(rename);
  for (const [phi, local] of phis) phi.args = phi.block.predecessors.map((from) => valueAt(from, local));
  entry.instructions.unshift(unset);
}
