// Access by a key that is computed at run time: array elements, and properties reached by reflection.
import { type ElementType, type Instruction, type InstructionOf, isHiddenName, type Member } from "../../ir/ir.ts";
import { enter } from "./calls.ts";
import {
  ANY_NUMBER,
  ANY_STRING,
  ANY_TEXT,
  EMPTY,
  type Flow,
  HOLE,
  INT32,
  isEmpty,
  isOnly,
  join,
  joinAll,
  LENGTH,
  may,
  NAN,
  NULLISH,
  NUMBER,
  OBJECT,
  ofConstant,
  ofKinds,
  ofObjects,
  ofRange,
  RANGE,
  STRING,
  UNDEFINED,
  VOID,
  without,
} from "./flow.ts";
import type { Field, HeapObject } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { lookUp, writeField } from "./properties.ts";
import type { World } from "./world.ts";

export const VIEW_ELEMENTS: Record<Exclude<ElementType, "array" | "view">, Flow> = {
  int8: ofRange(-128, 127),
  uint8: ofRange(0, 255),
  clamped: ofRange(0, 255),
  int16: ofRange(-32768, 32767),
  uint16: ofRange(0, 65535),
  int32: INT32,
  uint32: ofRange(0, 2 ** 32 - 1),
  float32: ANY_NUMBER,
  float64: ANY_NUMBER,
};

export type ViewType = keyof typeof VIEW_ELEMENTS;

export function viewTypeOf(object: HeapObject): ViewType {
  return object.class?.elements as ViewType;
}

export function isIndexed(object: HeapObject): boolean {
  return object.elements !== undefined || object.isView;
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
  for (const { elements } of objects) if (elements) world.write(elements, value);
}

function canName(key: Flow, name: string): boolean {
  if (key.kinds & ANY_STRING || key.strings.includes(name)) return true;
  return (
    !isOnly(key, STRING) && (String(Number(name)) === name || ["undefined", "null", "true", "false"].includes(name))
  );
}

/** The visible fields that a key can name. */
function fieldsNamedBy(world: World, object: HeapObject, key: Flow): Field[] {
  object.isReflected = true;
  world.read(object.shape);
  return [...object.fields.values()].filter((field) => !field.isHidden && canName(key, field.name));
}

/** The members of the user's classes, and those that the library offers, that a key can name. */
function keyedMembers(object: HeapObject, key: Flow): [string, Member][] {
  const members = new Map<string, Member>();
  if (!may(key, STRING) || isIndexed(object)) return [];
  const table = object.kind === "class" ? "statics" : "members";
  for (let owner = object.class; owner; owner = owner.base) {
    const offered = owner.site.source.isLibrary ? table === "members" && owner.keyed : owner[table];
    for (const [name, member] of offered || []) {
      const isShadowed = members.has(name) || object.fields.get(name)?.isHidden === false;
      if (!isShadowed && !isHiddenName(name) && canName(key, name)) members.set(name, member);
    }
  }
  return [...members];
}

export function membersNamedBy(object: HeapObject, key: Flow, access: Instruction): [string, Member][] {
  return access.site.source.isLibrary && !("findsMembers" in access) ? [] : keyedMembers(object, key);
}

/** A key that is only known at run time is taken not to name a method, or every class would count. */
export function mayNameMember(world: World, target: HeapObject, source: HeapObject): boolean {
  return keyedMembers(target, ANY_TEXT).some(([name, { method }]) => {
    const isNamed = fieldsNamedBy(world, source, ofConstant(name)).some((field) => !isEmpty(world.read(field)));
    return isNamed || (!method && !isEmpty(world.read(source.extra)));
  });
}

export function mayLoseKeys(world: World, object: HeapObject): boolean {
  world.read(object.shape);
  return object.hasDeletions || object.mayShrink || may(elementsOf(world, [object]), HOLE);
}

/** Reads the members that a computed key names, or writes `value` to them. */
export function reachMembers(world: World, instance: Instance, access: Instruction, value?: Flow): Flow {
  const [receivers, key] = access.args.map((arg) => instance.flowOf(arg));
  const results = receivers.objects.flatMap((object) =>
    membersNamedBy(object, key, access).map(([, { method, getter, setter, global }]) => {
      const accessor = value ? setter : getter;
      if (accessor)
        return enter(
          world,
          world.callee(instance, access, accessor, undefined),
          ofObjects([object]),
          value ? [value] : [],
        );
      if (global && value) world.write(world.global(global), value);
      return global ? world.read(world.global(global)) : method ? ofObjects([world.functionObject(method)]) : VOID;
    }),
  );
  return joinAll(results);
}

export function propertiesOf(world: World, object: HeapObject, key: Flow): Flow {
  const values = fieldsNamedBy(world, object, key).map((field) => world.read(field));
  return joinAll([world.read(object.extra), ...values]);
}

/** Whether a key on this object is looked up among its properties, beside any elements. */
function reachesProperties(object: HeapObject, key: Flow): boolean {
  return !isIndexed(object) || may(key, STRING);
}

export function resize(world: World, objects: readonly HeapObject[], change: "mayGrow" | "mayShrink"): void {
  for (const object of objects) {
    if (object[change]) continue;
    object[change] = true;
    world.wake(object.shape);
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
    return !object.mayShrink;
  });
}

export function getIndex(world: World, receiver: Flow, key: Flow, read: InstructionOf<"getIndex">): Flow {
  const { missing } = read;
  if (isEmpty(without(receiver, NULLISH))) return EMPTY;
  const elements = elementsOf(world, receiver.objects);
  const results = [without(elements, HOLE), may(receiver, STRING) ? ANY_TEXT : EMPTY];
  for (const object of receiver.objects) {
    if (reachesProperties(object, key)) results.push(propertiesOf(world, object, key));
  }
  if (canName(key, "length") && (may(receiver, STRING) || receiver.objects.some(isIndexed))) results.push(LENGTH);
  if (may(elements, HOLE) || !isInBounds(world, receiver, key, read)) results.push(VOID);
  const result = joinAll(results);
  if (missing === "throw") return without(result, UNDEFINED);
  // The consumer converts to a number, so only then can the absent value be given as NaN.
  const isNumeric = missing === "nan" && may(result, UNDEFINED) && isOnly(result, NUMBER | UNDEFINED);
  return isNumeric ? join(without(result, UNDEFINED), ofKinds(NAN)) : result;
}

function storeProperties(world: World, object: HeapObject, key: Flow, value: Flow): void {
  const named = fieldsNamedBy(world, object, key).filter((field) => field.isInitial);
  for (const field of named) world.write(field, value);
  const isCovered = key.kinds === 0 && key.strings.length === named.length;
  if (!isCovered) world.write(object.extra, value);
}

export function setIndex(world: World, receiver: Flow, key: Flow, value: Flow): Flow {
  if (may(key, STRING)) resize(world, receiver.objects, "mayShrink");
  for (const object of receiver.objects) {
    if (!object.elements) continue;
    world.read(object.shape);
    const overwrites = isOnly(key, RANGE) && key.low >= 0 && key.high < object.initialLength && !object.mayShrink;
    if (!overwrites) resize(world, [object], "mayGrow");
    world.write(object.elements, overwrites ? value : join(value, ofKinds(HOLE)));
  }
  for (const object of receiver.objects) if (reachesProperties(object, key)) storeProperties(world, object, key, value);
  return isEmpty(without(receiver, NULLISH)) ? EMPTY : VOID;
}

export function deleteProperty(world: World, receiver: Flow, key: Flow): void {
  storeElements(world, receiver.objects, ofKinds(HOLE));
  for (const object of receiver.objects) {
    object.isReflected = true;
    if (object.hasDeletions || !reachesProperties(object, key)) continue;
    object.hasDeletions = true;
    world.wake(object.shape);
  }
}

export function copyProperties(world: World, targets: Flow, sources: Flow): void {
  for (const target of targets.objects) {
    if (may(sources, STRING)) setIndex(world, ofObjects([target]), ANY_TEXT, ANY_TEXT);
    for (const source of sources.objects) {
      target.copiedFrom ??= new Set();
      target.copiedFrom.add(source);
      for (const field of fieldsNamedBy(world, source, ANY_TEXT)) {
        const value = world.read(field);
        const property = value === EMPTY ? undefined : lookUp(world, target, field.name);
        if (property?.kind === "field") writeField(world, target, property.field, value);
        else if (property) world.write(target.extra, value);
      }
      const extra = join(world.read(source.extra), without(elementsOf(world, [source]), HOLE));
      if (!isEmpty(extra)) storeProperties(world, target, ANY_TEXT, extra);
    }
    target.isReflected = true;
    if (!target.elements) continue;
    const values = sources.objects.map((source) =>
      join(elementsOf(world, [source]), propertiesOf(world, source, ANY_TEXT)),
    );
    setIndex(world, ofObjects([target]), ANY_TEXT, joinAll(values));
  }
}
