// The way from the static case of an operation to the general one.
//
// Each operation on a property sorts its receivers. Those for which it can prove what happens are handled in place.
// For the others it becomes a call of the library's function for that operation, which is written once, in
// lib/core/model, and is copied and narrowed for the site like any other. The receiver is that function's `this`.
// If one of those receivers is dynamic, they all go to the dynamic form of the operation, which has only one copy.
import type { GeneralOperation, Instruction, IrFunction, Reach } from "../../ir/ir.ts";
import { PROTOTYPE } from "../../ir/names.ts";
import { enter } from "./calls.ts";
import { EMPTY, type Flow, isEmpty, isWide, join } from "./flow.ts";
import type { Instance } from "./instance.ts";
import { fixedName } from "./keyed.ts";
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
    case "convert":
      return instruction.to;
    case "delete":
      return "remove";
    default:
      return "inherits";
  }
}

const DYNAMIC_OPERATIONS: Partial<Record<Instruction["op"], Record<Reach, string>>> = {
  getIndex: { full: "get", record: "getOwn", chain: "find", own: "findOwn" },
  setIndex: { full: "set", record: "define", chain: "put", own: "put" },
  hasIndex: { full: "has", record: "hasOwn", chain: "has", own: "hasOwn" },
  delete: { full: "remove", record: "remove", chain: "removeOwn", own: "removeOwn" },
};

function dynamicOperationOf(instance: Instance, instruction: Instruction): string {
  if (instruction.op === "getField") return instruction.name === PROTOTYPE ? "prototypeOf" : "getNamed";
  if ("isSloppy" in instruction && instruction.isSloppy)
    return instruction.op === "setField" ? "setNamedQuietly" : "setQuietly";
  if (instruction.op === "setField") return instruction.defines ? "defineNamed" : "setNamed";
  if (!("reach" in instruction)) return "has";
  const operation = DYNAMIC_OPERATIONS[instruction.op]?.[instruction.reach] as string;
  const isNamed = fixedName(instance.flowOf(instruction.args[1])) !== undefined;
  return isNamed && (operation === "get" || operation === "set") ? `${operation}Named` : operation;
}

function isDynamicDetour(instance: Instance, instruction: Instruction, receivers: Flow): boolean {
  if (
    instruction.op === "intrinsic" ||
    instruction.op === "convert" ||
    (instruction.op === "test" && instruction.test.kind !== "has")
  )
    return false;
  const hasWideKey = "reach" in instruction && isWide(instance.flowOf(instruction.args[1]));
  return hasWideKey || receivers.objects.some(({ isDynamic }) => isDynamic);
}

export function generalFunction({ program }: World, instance: Instance, instruction: Instruction): IrFunction {
  if (instruction.op === "intrinsic") return instruction.fallback as IrFunction;
  return isDynamicDetour(instance, instruction, instance.detours.get(instruction.index) as Flow)
    ? program.dynamic("dynamic", dynamicOperationOf(instance, instruction))
    : program.general(operationOf(instruction));
}

/** The key that a named access passes before its other arguments. */
export function impliedKey(world: World, instruction: Instruction): Flow[] {
  if (instruction.op === "test")
    return instruction.test.kind === "has" ? [flowOfName(world, instruction.test.name)] : [];
  return instruction.op === "getField" || instruction.op === "setField" ? [flowOfName(world, instruction.name)] : [];
}

/** Sends more receivers round, and gives the result for all that have been. */
export function takeDetour(world: World, instance: Instance, instruction: Instruction, more: Flow): Flow {
  const all = join(instance.detours.get(instruction.index) ?? EMPTY, more);
  const receivers = isWide(instance.flowOf(instruction.args[0])) ? world.families.widen(all) : all;
  if (isEmpty(receivers)) return EMPTY;
  instance.detours.set(instruction.index, receivers);
  const args = [...impliedKey(world, instruction), ...instruction.args.slice(1).map((arg) => instance.flowOf(arg))];
  const code = generalFunction(world, instance, instruction);
  if (isDynamicDetour(instance, instruction, receivers)) {
    world.dynamic.mentionAll(args[0]);
    world.dynamic.operations.add(code);
  }
  return enter(world, world.callee(instance, instruction, code, undefined, receivers, args), receivers, args);
}
