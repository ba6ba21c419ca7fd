// The way from the static case of an operation to the general one.
//
// Each operation on a property sorts its receivers. Those for which it can prove what happens are handled in place.
// For the others it becomes a call of the library's function for that operation, which is written once, in
// lib/core/model, and is copied and narrowed for the site like any other. The receiver is that function's `this`.
import type { GeneralOperation, Instruction, IrFunction } from "../../ir/ir.ts";
import { enter } from "./calls.ts";
import { EMPTY, type Flow, isEmpty, join } from "./flow.ts";
import type { Instance } from "./instance.ts";
import { flowOfName } from "./properties.ts";
import type { World } from "./world.ts";

function operationOf(instruction: Instruction): GeneralOperation {
  const isRecord = "reach" in instruction && instruction.reach === "record";
  if ("isSloppy" in instruction && instruction.isSloppy) return "setQuietly";
  switch (instruction.op) {
    case "getField":
    case "getIndex":
      return isRecord ? "getOwn" : instruction.forCall ? "getMethod" : "get";
    case "setField":
      return instruction.defines ? "define" : "set";
    case "setIndex":
      return isRecord ? "define" : "set";
    case "delete":
      return "remove";
    default:
      return "inherits";
  }
}

export function generalFunction(world: World, instruction: Instruction): IrFunction {
  return instruction.op === "intrinsic"
    ? (instruction.fallback as IrFunction)
    : world.program.general(operationOf(instruction));
}

/** The key that a named access passes before its other arguments. */
export function impliedKey(world: World, instruction: Instruction): Flow[] {
  return instruction.op === "getField" || instruction.op === "setField" ? [flowOfName(world, instruction.name)] : [];
}

/** Sends more receivers round, and gives the result for all that have been. */
export function takeDetour(world: World, instance: Instance, instruction: Instruction, more: Flow): Flow {
  const receivers = join(instance.detours.get(instruction.index) ?? EMPTY, more);
  if (isEmpty(receivers)) return EMPTY;
  instance.detours.set(instruction.index, receivers);
  const args = [...impliedKey(world, instruction), ...instruction.args.slice(1).map((arg) => instance.flowOf(arg))];
  return enter(
    world,
    world.callee(instance, instruction, generalFunction(world, instruction), undefined, receivers, args),
    receivers,
    args,
  );
}
