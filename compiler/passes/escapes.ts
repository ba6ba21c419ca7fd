// Finds what becomes of each value that may be an object: whether it can outlive the call that holds it.
//
// Method. Fates pass backwards, from each instruction to its arguments, and from a callee's inputs to the arguments of
// its calls. An instance is looked at again whenever the inputs of one that it asked about have changed.
//
// Invariants. Fates only grow, so this ends. Whatever is not known to be harmless counts as keeping its argument.
import type { Instruction } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import { FIRST_ARGUMENT } from "./flow/calls.ts";
import type { HeapObject } from "./flow/heap.ts";
import type { Instance } from "./flow/instance.ts";
import type { World } from "./flow/world.ts";

/** The function's result may be the value. */
export const RETURNED = 1;
/** It may be stored, thrown or given to C. */
export const KEPT = 2;

/** The arguments, past the first, that an intrinsic only reads. None keeps its first. */
const READ_BY_INTRINSIC: Record<string, number> = { copyElements: 2, copyProperties: 1 };

const PASS_FIRST_ON = new Set<Instruction["op"]>(["refine", "assume", "defined", "seal", "convert"]);
const ONLY_READ = new Set<Instruction["op"]>([
  "arithmetic",
  "negate",
  "toNumber",
  "not",
  "typeof",
  "concat",
  "test",
  "hasIndex",
  "delete",
  "branch",
]);

type Input = "this" | "callee" | `parameter${number}` | `capture${number}`;

function inputOf(instruction: Instruction): Input | undefined {
  if (instruction.op === "this" || instruction.op === "callee") return instruction.op;
  return instruction.op === "parameter" || instruction.op === "capture"
    ? `${instruction.op}${instruction.position}`
    : undefined;
}

interface Fates {
  /** RETURNED and KEPT, by instruction index. */
  flags: Uint8Array;
  /** The lowest index of a block whose phi may hold the value. */
  firstPhi: number[];
  inputs: Map<Input, number>;
  /** The instances whose fates were worked out from these. */
  dependents: Set<Instance>;
}

export class Escapes {
  private readonly fates = new Map<Instance, Fates>();
  private readonly bodies = new Map<HeapObject, Instance[]>();

  constructor(world: World) {
    for (const instance of world.instances)
      if (instance.closure) memoize(this.bodies, instance.closure, (): Instance[] => []).push(instance);
    const stale = new Set(world.instances.toReversed());
    for (const instance of stale) {
      stale.delete(instance);
      const { inputs, dependents } = this.fatesOf(instance);
      while (this.sweep(instance));
      for (const instruction of instance.liveInstructions()) {
        const input = inputOf(instruction);
        const before = (input && inputs.get(input)) ?? 0;
        const after = before | this.fatesOf(instance).flags[instruction.index];
        if (!input || after === before) continue;
        inputs.set(input, after);
        for (const dependent of dependents) stale.add(dependent);
      }
    }
  }

  /** A value that a loop carries round is still in use when its instruction runs again, so it counts as kept. */
  fateOf(instance: Instance, { index, block }: Instruction): number {
    const { flags, firstPhi } = this.fatesOf(instance);
    return flags[index] | (firstPhi[index] <= block.index ? KEPT : 0);
  }

  private fatesOf(instance: Instance): Fates {
    return memoize(this.fates, instance, () => {
      const { instructions } = instance.body;
      // A coroutine's values may move to its frame on the heap.
      const flags = new Uint8Array(instructions.length).fill(instructions.some(({ op }) => op === "spawn") ? KEPT : 0);
      return { flags, firstPhi: instructions.map(() => Infinity), inputs: new Map(), dependents: new Set() };
    });
  }

  private fateOfInput(target: Instance, input: Input, asker: Instance): number {
    const { inputs, dependents } = this.fatesOf(target);
    dependents.add(asker);
    return inputs.get(input) ?? 0;
  }

  /** What an instruction does with one of its arguments. RETURNED means that it may yield it. */
  private use(instance: Instance, user: Instruction, position: number): number {
    const byCallees = (inputIn: (target: Instance) => Input | undefined): number => {
      let fate = 0;
      for (const target of instance.callees.get(user.index) ?? []) {
        const input = inputIn(target);
        fate |= input ? this.fateOfInput(target, input, instance) : KEPT;
      }
      return fate;
    };
    if (instance.delegates.has(user.index)) return byCallees(() => `parameter${position}`);
    if (instance.detours.has(user.index)) return KEPT;
    switch (user.op) {
      case "phi":
        return instance.takes(user.block.predecessors[position], user.block) ? RETURNED : 0;
      case "getField":
      case "getIndex":
      case "setField":
      case "setIndex":
        if (position === 0) return byCallees(() => "this");
        return user.op === "getIndex" ? 0 : KEPT;
      case "call":
        if (position < FIRST_ARGUMENT) return byCallees(() => (position === 0 ? "callee" : "this"));
        if (user.spread) return 0;
        return byCallees(({ function: { hasRest, takesCount, parameterCount } }) => {
          const parameter = position - FIRST_ARGUMENT + (takesCount ? 1 : 0);
          return hasRest && parameter >= parameterCount - 1 ? undefined : `parameter${parameter}`;
        });
      case "intrinsic":
        if (user.name === "release") return KEPT;
        return position === 0 || READ_BY_INTRINSIC[user.name] === position ? 0 : KEPT;
      case "newClosure": {
        // A captured value lasts as long as its closure, unless the closure's code lets it out.
        const closure = instance.allocations.get(user.index) as HeapObject;
        if (closure.fields.has("prototype")) return KEPT;
        const bodies = this.bodies.get(closure) ?? [];
        const isLetOut = bodies.some((body) => this.fateOfInput(body, `capture${position}`, instance) !== 0);
        return isLetOut || this.fatesOf(instance).flags[user.index] !== 0 ? KEPT : RETURNED;
      }
      default:
        if (PASS_FIRST_ON.has(user.op)) return position === 0 ? RETURNED : 0;
        return ONLY_READ.has(user.op) ? 0 : KEPT;
    }
  }

  /** Passes fates back from users to their arguments. Returns whether any changed. */
  private sweep(instance: Instance): boolean {
    const { flags, firstPhi } = this.fatesOf(instance);
    let hasChanged = false;
    for (const user of instance.liveInstructions().toReversed()) {
      user.args.forEach(({ index }, position) => {
        if (flags[index] & KEPT || instance.flows[index].objects.length === 0) return;
        const use = user.op === "return" ? 0 : this.use(instance, user, position);
        const isYielded = (use & RETURNED) !== 0;
        const fate =
          flags[index] | (user.op === "return" ? RETURNED : use & KEPT) | (isYielded ? flags[user.index] : 0);
        const viaUser = Math.min(firstPhi[user.index], user.op === "phi" ? user.block.index : Infinity);
        const phi = Math.min(firstPhi[index], isYielded ? viaUser : Infinity);
        hasChanged ||= fate !== flags[index] || phi !== firstPhi[index];
        flags[index] = fate;
        firstPhi[index] = phi;
      });
    }
    return hasChanged;
  }
}
