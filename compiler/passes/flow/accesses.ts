// The instructions that use a property or an element, and that may have a general case.
import type { InstructionOf } from "../../ir/ir.ts";
import { takeDetour } from "./detours.ts";
import { isIndexed } from "./elements.ts";
import { EMPTY, type Flow, isEmpty, join, joinAll, keepObjects, may, OBJECT, only, STRING } from "./flow.ts";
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
      if (access.fallback) general.push(...foreignReceivers(world, args[0]));
      if (general.length === 0) return evaluateIntrinsic(world, access.name, args);
      args[0] = withoutReceivers(args[0], general);
      return isEmpty(args[0]) ? EMPTY : evaluateIntrinsic(world, access.name, args);
  }
}

/** Whether an access uses the elements of a dynamic array in place. */
function usesDynamicElements(instance: Instance, access: Access): boolean {
  const [receivers, key] = access.args.map((arg) => instance.flowOf(arg));
  const isKeyed = access.op === "getIndex" || access.op === "setIndex" || access.op === "hasIndex";
  const isElement = access.op === "intrinsic" ? access.fallback !== undefined : isKeyed && !may(key, STRING | OBJECT);
  return isElement && receivers.objects.some((object) => object.isDynamic && isIndexed(object));
}

/** The typed arrays in which an access may store an object, which must be converted first. */
function convertingViews(instance: Instance, access: Access): Flow {
  const [receivers, , value] = access.args.map((arg) => instance.flowOf(arg));
  if (access.op !== "setIndex" || access.reach !== "full" || !may(value, OBJECT)) return EMPTY;
  return keepObjects(only(receivers, OBJECT), ({ isView }) => isView);
}

export function evaluateAccess(world: World, instance: Instance, access: Access): Flow {
  const general: Receiver[] = [];
  const result = evaluateInPlace(world, instance, access, general);
  const isDescribable = usesDynamicElements(instance, access) && world.dynamic.describesElements();
  const views = convertingViews(instance, access);
  if (general.length === 0 && !isDescribable && isEmpty(views) && !instance.detours.has(access.index)) return result;
  const receivers = instance.flowOf(access.args[0]);
  const ifDescribed = isDescribable ? only(withoutReceivers(receivers, general), OBJECT) : EMPTY;
  const ifGivenObject = withoutReceivers(views, general);
  instance.guarded.set(access.index, { ifDescribed, ifGivenObject });
  const detoured = joinAll([ifDescribed, ifGivenObject, flowOfReceivers(receivers, general)]);
  return join(result, takeDetour(world, instance, access, detoured));
}
