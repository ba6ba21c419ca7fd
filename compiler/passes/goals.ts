// Chooses the functions and regular expressions that are compiled for speed. The rest are compiled for size.
//
// Code for speed is about three times as large. A program may have as much of it as keeps the whole within a fixed
// size, so a small program is all fast, and each added instruction takes away only half of one. However large the
// program, it keeps a fixed allowance. The budget goes first to the code whose instructions run most often.
import type { Global, Source } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import type { Instance } from "./flow/instance.ts";
import type { World } from "./flow/world.ts";
import { estimateHeat, workOf } from "./heat.ts";

/** All sizes are in instructions that become code. */
const WHOLE_SIZE = 90_000;
const MIN_BUDGET = 2200;
/** Packages bring much code that never runs, and a guess seldom finds the rest. So they keep the largest budget. */
const MIN_BUDGET_WITH_PACKAGES = 30_000;
const GROWTH = 3;
const PATTERN_SIZE = 80;

interface Candidate {
  subject: Instance | Global;
  source: Source;
  size: number;
  /** Of its average instruction. */
  heat: number;
}

function functionsIn(heat: Map<Instance, number[]>): Candidate[] {
  return [...heat].map(([instance, blocks]) => {
    const work = workOf(instance);
    const total = work.reduce((sum, { block }) => sum + blocks[block.index], 0);
    return {
      subject: instance,
      source: instance.function.site.source,
      size: work.length,
      heat: total / (work.length || 1),
    };
  });
}

/** A pattern at the top of a module is made once, for the module's functions to use. It is as hot as they are. */
function patternsIn(world: World, heat: Map<Instance, number[]>, functions: Candidate[]): Candidate[] {
  const hottest = new Map<Source, number>();
  for (const { source, heat } of functions) hottest.set(source, Math.max(heat, hottest.get(source) ?? 0));
  const patterns = new Map<Global, Candidate>();
  for (const [instance, blocks] of heat) {
    if (instance.function.site.source.isLibrary) continue;
    for (const instruction of instance.liveInstructions()) {
      if (instruction.op !== "getGlobal" || !instruction.global.pattern) continue;
      const { global, block } = instruction;
      const isAtTop = world.program.modules.includes(instance.function);
      const candidate = memoize(patterns, global, () => ({
        subject: global,
        source: global.source,
        size: PATTERN_SIZE,
        heat: 0,
      }));
      candidate.heat += isAtTop ? Math.max(blocks[block.index], hottest.get(global.source) ?? 0) : blocks[block.index];
    }
  }
  return [...patterns.values()];
}

/** The instances, and the variables that keep patterns, hottest first. */
export function chooseForSpeed(world: World, budget?: number): Set<Instance | Global> {
  const heat = estimateHeat(world);
  const functions = functionsIn(heat);
  const candidates = [...functions, ...patternsIn(world, heat, functions)];
  candidates.sort((a, b) => b.heat - a.heat);
  const total = candidates.reduce((sum, { size }) => sum + size, 0);
  const least = functions.some(({ source }) => source.isPackage) ? MIN_BUDGET_WITH_PACKAGES : MIN_BUDGET;
  let left = budget ?? Math.max(least, (WHOLE_SIZE - total) / (GROWTH - 1));
  // Every use of a dynamic object passes through these few.
  const chosen = new Set<Instance | Global>(
    world.instances.filter(({ function: code }) => world.dynamic.operations.has(code)),
  );
  for (const { subject, size } of candidates) {
    if (size > left || chosen.has(subject)) continue;
    left -= size;
    chosen.add(subject);
  }
  return chosen;
}
