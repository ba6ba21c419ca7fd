// The instructions that use a property or an element, and that may have a general case.
import type { Instruction, InstructionOf } from "../../ir/ir.ts";
import { takeDetour } from "./detours.ts";
import { isIndexed } from "./elements.ts";
import { EMPTY, type Flow, isEmpty, join, may, OBJECT, only, STRING } from "./flow.ts";
import type { Instance } from "./instance.ts";
import { evaluateIntrinsic, foreignReceivers } from "./intrinsics.ts";
import { deleteProperty, getIndex, hasIndex, setIndex } from "./keyed.ts";
import { getField } from "./properties.ts";
import { flowOfReceivers, type Receiver, withoutReceivers } from "./receivers.ts";
import { setField } from "./stores.ts";
import type { World } from "./world.ts";

type Access = InstructionOf<"getField" | "setField" | "getIndex" | "setIndex" | "hasIndex" | "delete" | "intrinsic">;

function evaluateInPlace(world: World, instance: Instance, access: Access, general: Receiver[]): Flow {
  const args = access.args.map((arg) => instance.flowOf(arg));
  switch (access.op) {
    case "getField":
      return getField(world, instance, access, access, general);
    case "setField":
      return setField(world, instance, access, access, general);
    case "getIndex":
      return getIndex(world, instance, access, general);
    case "setIndex":
      return setIndex(world, instance, access, general);
    case "hasIndex":
      return hasIndex(world, args[0], args[1], access.reach, general);
    case "delete":
      return deleteProperty(world, args[0], args[1], access.reach, general);
    case "intrinsic":
      if (access.fallback) general.push(...foreignReceivers(world, access, args));
      if (general.length === 0) return evaluateIntrinsic(world, access.name, args);
      args[0] = withoutReceivers(args[0], general);
      return isEmpty(args[0]) ? EMPTY : evaluateIntrinsic(world, access.name, args);
  }
}

/** The positions of the arguments whose elements an access uses in place, though they are dynamic. */
export function describableArguments(instance: Instance, access: Instruction): number[] {
  const holdsArray = (position: number): boolean =>
    instance.flowOf(access.args[position]).objects.some((object) => object.isDynamic && isIndexed(object));
  if (access.op === "intrinsic")
    return !access.fallback ? [] : (access.name === "copyElements" ? [0, 2] : [0]).filter(holdsArray);
  const isKeyed = access.op === "getIndex" || access.op === "setIndex";
  const isElement = isKeyed && !may(instance.flowOf(access.args[1]), STRING | OBJECT);
  return isElement && holdsArray(0) ? [0] : [];
}

export function evaluateAccess(world: World, instance: Instance, access: Access): Flow {
  const general: Receiver[] = [];
  const result = evaluateInPlace(world, instance, access, general);
  const arrays = describableArguments(instance, access);
  const isGuarded = arrays.length > 0 && world.dynamic.describesElements();
  if (general.length === 0 && !isGuarded && !instance.detours.has(access.index)) return result;
  const receivers = instance.flowOf(access.args[0]);
  const guarded = isGuarded ? only(withoutReceivers(receivers, general), OBJECT) : EMPTY;
  instance.guarded.set(access.index, guarded);
  return join(result, takeDetour(world, instance, access, join(guarded, flowOfReceivers(receivers, general))));
}
