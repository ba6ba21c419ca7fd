// Guesses where a program spends its time, from the shape of the program alone.
//
// Within a function, a loop multiplies its blocks by its number of turns, which is known where it ends only when a
// counter reaches a constant. Each branch on the way to a block makes it a little less likely: after n of them it is taken
// to run one time in n + 1, since halving at each would make the last case of a long switch seem dead. What leads only
// to a throw, and what handles one, is rare.
//
// Across functions, the cost of a call is added up from the callees, and then the program's time is divided from the
// entry point down, between each function's own instructions and its calls, in proportion to their costs. A call that
// starts a recursion has a high cost, and no call is believed to cost more than that for each turn of the counted
// loops within it. That limit keeps one part of a program from taking the heat of another merely by nesting its loops
// deeply: a large part spreads its share thin.
//
// No guess can change what a program does, only its speed and size.
import { depthFirst, immediateDominators } from "../ir/graph.ts";
import type { Block, Instruction } from "../ir/ir.ts";
import { constantOf } from "./flow/flow.ts";
import type { Instance } from "./flow/instance.ts";
import type { World } from "./flow/world.ts";

const USUAL_TURNS = 8;
/** A greater limit only stands for "no limit". */
const MAX_TURNS = 1e9;
const RARE = 1e-4;
/** In instructions run. */
const MAX_COST = 1e5;

const FREE = new Set<Instruction["op"]>([
  "const",
  "parameter",
  "this",
  "callee",
  "phi",
  "refine",
  "assume",
  "convert",
  "jump",
]);

/** The instructions that are likely to become code. */
export function workOf(instance: Instance): Instruction[] {
  return instance.liveInstructions().filter(({ op }) => !FREE.has(op));
}

const lastOf = ({ instructions }: Block): Instruction => instructions[instructions.length - 1];

/** The blocks of each loop, by its first. */
function loopsOf(instance: Instance): Map<Block, Set<Block>> {
  const loops = new Map<Block, Set<Block>>();
  for (const head of instance.body.blocks) {
    const ends = head.predecessors.filter((from) => from.index >= head.index && instance.takes(from, head));
    if (ends.length === 0) continue;
    const members = new Set([head, ...ends]);
    for (const block of members) if (block !== head) for (const from of block.predecessors) members.add(from);
    loops.set(head, members);
  }
  return loops;
}

/** Undefined unless a counter is tested against a constant at the loop's head. */
function limitOf(instance: Instance, head: Block): number | undefined {
  const [test] = lastOf(head).args;
  if (test?.op !== "test" || test.test.kind !== "compare" || test.test.operator === "===") return undefined;
  const limit = constantOf(instance.flowOf(test.args[1]))?.value;
  return typeof limit === "number" && limit > 1 && limit < MAX_TURNS ? limit : undefined;
}

/** By the index of each block, how often it runs in one call, and how often if only the counted loops repeat. */
function frequenciesOf(instance: Instance): { frequencies: number[]; counts: number[] } {
  const { blocks } = instance.body;
  if (blocks.length === 1) return { frequencies: [1], counts: [1] };
  const loops = loopsOf(instance);
  const dominators = immediateDominators(blocks);
  const onward = (block: Block): Block[] => block.successors.filter((next) => instance.takes(block, next));
  const doomed = new Set<Block>();
  for (const block of blocks.toReversed()) {
    const next = onward(block);
    if (lastOf(block).op === "throw" || (next.length > 0 && next.every((each) => doomed.has(each)))) doomed.add(block);
  }
  const [turns, counts] = [blocks.map(() => 1), blocks.map(() => 1)];
  // An inner loop comes later, so each block ends up with its innermost.
  const innermost = new Map<Block, Set<Block>>();
  for (const [head, members] of loops) {
    const endsEarly = (block: Block): boolean =>
      block !== head &&
      lastOf(block).op === "branch" &&
      onward(block).some((next) => !members.has(next) && !doomed.has(next));
    const count = [...members].some(endsEarly) ? undefined : limitOf(instance, head);
    for (const block of members) {
      turns[block.index] *= count ?? USUAL_TURNS;
      counts[block.index] *= count ?? 1;
      innermost.set(block, members);
    }
  }
  // The chance of reaching a block by ordinary edges, if each branch were the toss of a coin.
  const chances = blocks.map(({ index }): number => (index === 0 ? 1 : 0));
  for (const block of blocks) {
    const chance = Math.min(chances[block.index], chances[dominators[block.index]] || 1);
    chances[block.index] = chance;
    const { op } = lastOf(block);
    const next = op === "try" ? block.successors.slice(0, 1) : onward(block);
    const usual = doomed.has(block) ? next : next.filter((each) => !doomed.has(each));
    const staysInLoop = usual.every((each) => innermost.get(block)?.has(each) ?? true);
    const share = op === "branch" && staysInLoop ? chance / usual.length : chance;
    for (const each of usual) if (each.index > block.index) chances[each.index] += share;
  }
  const likelihoods = chances.map((chance) => (chance > 0 ? 1 / (1 - Math.log2(chance)) : RARE));
  return {
    frequencies: likelihoods.map((likelihood, index) => likelihood * turns[index]),
    counts: likelihoods.map((likelihood, index) => likelihood * counts[index]),
  };
}

function setsLazyGlobal({ body }: Instance): boolean {
  return body.instructions.some((each) => each.op === "setGlobal" && each.initializes && each.global.isLazy);
}

interface Estimate {
  frequencies: number[];
  /** What each callee adds to the cost of one call. Those that lead back round a cycle are left out. */
  calls: [Instance, number][];
  cost: number;
  /** The most that any one instruction runs, its callees' included, if only the counted loops repeat. */
  count: number;
}

/** For each instance that can be called, the share of all time that one instruction of each block takes, by index. */
export function estimateHeat(world: World): Map<Instance, number[]> {
  const roots = [world.program.raise, world.program.entry].map((irFunction) => world.entryPoint(irFunction));
  const { finished, cycleHeads } = depthFirst(roots, (instance) => instance.allCallees());
  const estimates = new Map<Instance, Estimate>();
  const believedCosts = new Map<Instance, number>();
  for (const instance of finished) {
    const { frequencies, counts } = frequenciesOf(instance);
    const calls: Estimate["calls"] = [];
    let count = counts.reduce((a, b) => Math.max(a, b));
    for (const [index, callees] of instance.callees) {
      const at = instance.body.instructions[index]?.block.index ?? 0;
      for (const callee of callees) {
        calls.push([callee, (frequencies[at] / callees.size) * (believedCosts.get(callee) ?? 0)]);
        count = Math.max(count, (counts[at] / callees.size) * (estimates.get(callee)?.count ?? 1));
      }
    }
    const own = workOf(instance).reduce((sum, { block }) => sum + frequencies[block.index], 0);
    const cost = calls.reduce((sum, [, added]) => sum + added, own) || 1;
    const runsOnce = setsLazyGlobal(instance);
    estimates.set(instance, { frequencies, calls, cost, count: runsOnce ? 1 : count });
    const believed = Math.min(cycleHeads.has(instance) ? Math.max(cost, MAX_COST) : cost, MAX_COST * count);
    believedCosts.set(instance, runsOnce ? believed * RARE : believed);
  }
  const shares = new Map<Instance, number>([[roots[1], 1]]);
  const heat = new Map<Instance, number[]>();
  for (const [instance, { frequencies, calls, cost }] of [...estimates].reverse()) {
    const scale = (shares.get(instance) ?? 0) / cost;
    heat.set(
      instance,
      frequencies.map((frequency) => frequency * scale),
    );
    for (const [callee, added] of calls) shares.set(callee, (shares.get(callee) ?? 0) + added * scale);
  }
  return heat;
}
