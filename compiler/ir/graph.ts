// Algorithms on the control-flow graph.
import type { Block, Body } from "./ir.ts";

/** The reachable blocks in reverse post-order, numbered and with their predecessors filled in. */
export function orderBlocks(entry: Block): Block[] {
  const finished: Block[] = [];
  const seen = new Set([entry]);
  const stack = [{ block: entry, next: entry.successors.length }];
  while (stack.length > 0) {
    const top = stack[stack.length - 1];
    if (top.next === 0) {
      finished.push(top.block);
      stack.pop();
      continue;
    }
    // Visiting the last successor first keeps the blocks in source order.
    const successor = top.block.successors[--top.next];
    if (seen.has(successor)) continue;
    seen.add(successor);
    stack.push({ block: successor, next: successor.successors.length });
  }
  const blocks = finished.reverse();
  blocks.forEach((block, index) => {
    block.index = index;
    block.predecessors = [];
  });
  for (const block of blocks) for (const successor of block.successors) successor.predecessors.push(block);
  return blocks;
}

/** Each block's immediate dominator, by index. The entry block is its own. */
export function immediateDominators(blocks: Block[]): number[] {
  const dominator = blocks.map(() => -1);
  dominator[0] = 0;
  const commonDominator = (first: number, second: number): number => {
    let [a, b] = [first, second];
    while (a !== b) {
      if (a > b) a = dominator[a];
      else b = dominator[b];
    }
    return a;
  };
  for (let changed = true; changed; ) {
    changed = false;
    for (const block of blocks.slice(1)) {
      const known = block.predecessors.map(({ index }) => index).filter((index) => dominator[index] >= 0);
      const common = known.reduce(commonDominator);
      changed ||= common !== dominator[block.index];
      dominator[block.index] = common;
    }
  }
  return dominator;
}

/** For each handler, the blocks that it guards. */
export function guardedBlocks(blocks: Block[]): Map<Block, Block[]> {
  const guarded = new Map<Block, Block[]>();
  for (const block of blocks) {
    if (!block.handler) continue;
    const list = guarded.get(block.handler) ?? [];
    list.push(block);
    guarded.set(block.handler, list);
  }
  return guarded;
}

/**
 * The blocks on whose entry a variable is live, given those that read it before writing it. An exception can leave
 * a guarded block before its write, so the write does not end liveness along that edge.
 */
export function liveOnEntry(
  readers: Iterable<Block>,
  writers: Set<Block>,
  guarded: Map<Block, Block[]>,
  isTaken: (from: Block, to: Block) => boolean = () => true,
): Set<Block> {
  const live = new Set(readers);
  for (const block of live) {
    for (const predecessor of block.predecessors)
      if (!writers.has(predecessor) && isTaken(predecessor, block)) live.add(predecessor);
    for (const thrower of guarded.get(block) ?? []) live.add(thrower);
  }
  return live;
}

/** Numbers the instructions and records who uses each. */
export function indexBody(blocks: Block[]): Body {
  const instructions = blocks.flatMap((block) => block.instructions);
  const users = instructions.map((instruction, index): number[] => {
    instruction.index = index;
    return [];
  });
  for (const instruction of instructions) for (const arg of instruction.args) users[arg.index].push(instruction.index);
  return { blocks, instructions, users };
}
