// The elements of arrays and typed arrays.
import type { ElementType, InstructionOf } from "../../ir/ir.ts";
import { type Class, extendsClass } from "../../ir/ir.ts";
import {
  ANY_BIGINT,
  ANY_NUMBER,
  EMPTY,
  type Flow,
  HOLE,
  INT32,
  isOnly,
  join,
  joinAll,
  may,
  NULLISH,
  OBJECT,
  ofKinds,
  ofRange,
  RANGE,
  STRING,
  VOID,
} from "./flow.ts";
import type { HeapObject } from "./heap.ts";
import { lookUp } from "./lookup.ts";
import type { Receiver } from "./receivers.ts";
import { raise } from "./storage.ts";
import type { World } from "./world.ts";

export const VIEW_ELEMENTS: Record<Exclude<ElementType, "array" | "view">, Flow> = {
  int8: ofRange(-128, 127),
  uint8: ofRange(0, 255),
  clamped: ofRange(0, 255),
  int16: ofRange(-32768, 32767),
  uint16: ofRange(0, 65535),
  int32: INT32,
  uint32: ofRange(0, 2 ** 32 - 1),
  float16: ANY_NUMBER,
  float32: ANY_NUMBER,
  float64: ANY_NUMBER,
  bigint64: ANY_BIGINT,
  biguint64: ANY_BIGINT,
};

export type ViewType = keyof typeof VIEW_ELEMENTS;

export function viewTypeOf(object: HeapObject): ViewType {
  return object.class?.elements as ViewType;
}

export function isIndexed(object: HeapObject): boolean {
  return object.elements !== undefined || object.isView;
}

/** Whether an element or the length may have attributes, or a hole may show an element of a prototype. */
export function hasUnusualElements(world: World, receiver: Receiver): boolean {
  if (typeof receiver === "number" || !isIndexed(receiver)) return false;
  world.read(receiver.shape);
  return receiver.describesElements && !receiver.isDynamic;
}

/** Notes that an array's prototypes may have elements. */
export function inheritElements(world: World, array: HeapObject): void {
  raise(world, array, "inheritsElements", "describesElements", "isDescribed");
  if (array.isDynamic) world.dynamic.describeElements();
}

/** Notes that a class's prototype may have elements, which the arrays of that class inherit. */
export function lendElements(world: World, owner: Class): void {
  const { classes } = world.program;
  const { object, string, number, boolean, bigint } = classes;
  if ([object, string, number, boolean, bigint].includes(owner)) world.write(world.primitivesInherit, VOID);
  const lender = owner === object ? classes.array : owner;
  if (lender.elements !== "array" || world.elementLenders.includes(lender)) return;
  world.elementLenders.push(lender);
  for (const heir of world.objects) if (extendsClass(heir.class, lender)) inheritElements(world, heir);
}

/** The elements of some arrays and typed arrays, holes included. */
export function elementsOf(world: World, objects: readonly HeapObject[]): Flow {
  return joinAll(
    objects.map((object) => {
      if (object.elements) return world.read(object.elements);
      return object.isView ? VIEW_ELEMENTS[viewTypeOf(object)] : EMPTY;
    }),
  );
}

export function storeElements(world: World, objects: readonly HeapObject[], value: Flow): void {
  for (const { elements, isDynamic } of objects) {
    if (elements && isDynamic) world.dynamic.release(value);
    else if (elements) world.write(elements, value);
  }
}

export function mayLoseKeys(world: World, object: HeapObject): boolean {
  world.read(object.shape);
  return object.hasDeletions || object.mayShrink || may(elementsOf(world, [object]), HOLE);
}

export function resize(world: World, objects: readonly HeapObject[], change: "mayGrow" | "mayShrink"): void {
  for (const object of objects) {
    // The typed arrays of a family must agree on whether their buffers can change.
    const family = object.isView && !object[change] ? object.family : undefined;
    for (const each of family ? [family.representative, ...family.members] : [object]) raise(world, each, change);
  }
}

/** Whether a read is sure to be within the bounds of an array, a typed array or a string. */
export function isInBounds(world: World, receiver: Flow, key: Flow, read: InstructionOf<"getIndex">): boolean {
  if (!isOnly(receiver, OBJECT | STRING | NULLISH) || !receiver.objects.every(isIndexed)) return false;
  if (read.missing === "hole") return true;
  if (!isOnly(key, RANGE) || key.low < 0 || (may(receiver, STRING) && !read.isBelowLength)) return false;
  return receiver.objects.every((object) => {
    if (!read.isBelowLength && key.high >= object.initialLength) return false;
    world.read(object.shape);
    // A subclass's getter may have given the length that the index was compared with.
    return (
      !object.mayShrink &&
      (object.elements !== undefined || lookUp(world, object, { name: "length" }).kind === "length")
    );
  });
}

/** Stores a value in an array under a key that may be an index. */
export function storeAt(world: World, array: HeapObject, key: Flow, value: Flow): void {
  if (!array.elements) return;
  if (may(key, STRING)) raise(world, array, "mayShrink");
  world.read(array.shape);
  const overwrites = isOnly(key, RANGE) && key.low >= 0 && key.high < array.initialLength && !array.mayShrink;
  if (!overwrites) raise(world, array, "mayGrow");
  storeElements(world, [array], overwrites ? value : join(value, ofKinds(HOLE)));
}
