// A class has no closure, so a local variable that its members use is kept in a global. That is right only if the
// variable is declared at most once in the whole run, which this pass checks.
import type { Block, Global, Instruction } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import type { Instance } from "./flow/instance.ts";
import type { World } from "./flow/world.ts";

interface Place {
  instance: Instance;
  instruction: Instruction;
}

function isInLoop(block: Block): boolean {
  const reached = new Set(block.successors);
  for (const next of reached) for (const successor of next.successors) reached.add(successor);
  return reached.has(block);
}

export function checkCaptures(world: World): void {
  const declarations = new Map<Global, Place[]>();
  const calls = new Map<Instance, Place[]>();
  for (const instance of world.instances) {
    for (const instruction of instance.liveInstructions()) {
      const add = <K>(table: Map<K, Place[]>, key: K): number =>
        memoize(table, key, (): Place[] => []).push({ instance, instruction });
      if (instruction.op === "setGlobal" && instruction.initializes && instruction.global.capturedAt)
        add(declarations, instruction.global);
      for (const callee of instance.callees.get(instruction.index) ?? []) add(calls, callee);
    }
  }
  const callersOf = (instance: Instance): Place[] =>
    world.program.modules.includes(instance.function) ? [] : (calls.get(instance) ?? []);
  // A recursive function has a second caller, so this ends.
  const runsOnce = ([only, other]: Place[]): boolean =>
    only === undefined ||
    (other === undefined && !isInLoop(only.instruction.block) && runsOnce(callersOf(only.instance)));
  for (const [{ name, capturedAt }, places] of declarations) {
    if (!capturedAt || runsOnce(places)) continue;
    const message = `A class cannot use the local variable ${name}, because its declaration may run more than once.`;
    world.diagnostics.report(
      capturedAt,
      "class",
      message,
      "Pass it to the constructor, or declare it at the top of the module.",
    );
  }
}
