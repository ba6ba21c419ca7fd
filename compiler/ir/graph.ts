// Algorithms on the control-flow graph.
import type { Block, Body } from "./ir.ts";

/**
 * Walks any graph depth first, taking each node's last successor first, and without recursion. `finished` has each
 * node after those that it leads to, except round a cycle. Every cycle passes through one of `cycleHeads`.
 */
export function depthFirst<T>(roots: T[], successorsOf: (node: T) => T[]): { finished: T[]; cycleHeads: Set<T> } {
  const finished: T[] = [];
  const cycleHeads = new Set<T>();
  const isOpen = new Map<T, boolean>();
  const stack: { node?: T; waiting: T[] }[] = [{ waiting: [...roots] }];
  while (stack.length > 0) {
    const { node, waiting } = stack[stack.length - 1];
    const next = waiting.pop();
    if (next === undefined) {
      stack.pop();
      if (node === undefined) break;
      isOpen.set(node, false);
      finished.push(node);
    } else if (isOpen.get(next)) {
      cycleHeads.add(next);
    } else if (!isOpen.has(next)) {
      isOpen.set(next, true);
      stack.push({ node: next, waiting: [...successorsOf(next)] });
    }
  }
  return { finished, cycleHeads };
}

/** The reachable blocks in reverse post-order, which is source order, numbered and with their predecessors. */
export function orderBlocks(entry: Block): Block[] {
  const blocks = depthFirst([entry], ({ successors }) => successors).finished.reverse();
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
