// What the analysis needs to know of a function's code, worked out once for all its instances.
import type { IrFunction } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";

export interface Profile {
  /** What a copy costs: its instructions and those of the closures that it makes. */
  weight: number;
  usesThis: boolean;
  usesClosure: boolean;
  /** The positions of the parameters that it reads. */
  usedParameters: number[];
}

const profiles = new WeakMap<IrFunction, Profile>();

export function profileOf(irFunction: IrFunction): Profile {
  return memoize(profiles, irFunction, () => {
    const { instructions, users } = irFunction.body();
    const profile: Profile = { weight: instructions.length, usesThis: false, usesClosure: false, usedParameters: [] };
    for (const instruction of instructions) {
      if (users[instruction.index].length === 0) continue;
      if (instruction.op === "this") profile.usesThis = true;
      else if (instruction.op === "capture" || instruction.op === "callee") profile.usesClosure = true;
      else if (instruction.op === "parameter") profile.usedParameters.push(instruction.position);
      // The library's closures are lowered only when they are called.
      else if (instruction.op === "newClosure" && !instruction.site.source.isLibrary)
        profile.weight += profileOf(instruction.function).weight;
    }
    return profile;
  });
}
