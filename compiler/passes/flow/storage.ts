// What objects store under names. This is the lowest layer of the object model: it knows of no prototype, runs no
// accessor and honours no attribute.
import { isIndexName, isNumericName, isSymbolName } from "../../ir/names.ts";
import { PERMANENT } from "../../lib/constants.ts";
import {
  ANY_STRING,
  ANY_TEXT,
  EMPTY,
  type Flow,
  HOLE,
  isEmpty,
  isOnly,
  join,
  joinAll,
  OBJECT,
  STRING,
  without,
} from "./flow.ts";
import { Field, type Flag, type HeapObject, type Pool } from "./heap.ts";
import { addPrototypeObject, hasPrototypeObject } from "./prototype-objects.ts";
import type { World } from "./world.ts";

export function raise(world: World, object: HeapObject, ...flags: Flag[]): void {
  if (flags.every((flag) => object[flag])) return;
  for (const flag of flags) Object.assign(object, { [flag]: true });
  world.wake(object.shape);
}

/** The field of that name. If there is none yet, an empty one is made, so that its readers hear of a later store. */
export function ownField(world: World, object: HeapObject, name: string): Field {
  let field = object.fields.get(name);
  if (field) return field;
  if (name === "prototype" && hasPrototypeObject(object)) return addPrototypeObject(world, object);
  field = new Field(name, false);
  object.fields.set(name, field);
  if (field.isHidden && object.family?.representative === object) world.families.share(object.family, field);
  return field;
}

export function mayBeDeleted(object: HeapObject, field: Field): boolean {
  return field.mayBeDeleted || (object.deletesAny && !field.isHidden && !(field.attributes & PERMANENT));
}

/** Whether a key that is no string can be this name. */
const namesPrimitive = (name: string): boolean =>
  isNumericName(name) || ["undefined", "null", "true", "false"].includes(name);

/** A key such as -1 reads and writes the pool of an array's elements, so the name "-1" must use that too. */
function sharedWith({ elements }: HeapObject, { name }: Field): Pool | undefined {
  return elements && namesPrimitive(name) ? elements : undefined;
}

/** What a field may hold, and whether the object surely has it. */
export function readStored(world: World, object: HeapObject, field: Field): { flow: Flow; isSure: boolean } {
  const flow = world.read(field);
  if (field.isHidden) return { flow, isSure: field.isInitial };
  // A change to the object as a whole wakes each field, which spares a second subscription.
  if (field.isInitial || isSymbolName(field.name))
    return { flow, isSure: field.isInitial && !mayBeDeleted(object, field) };
  const elements = sharedWith(object, field);
  const held = elements ? join(flow, without(world.read(elements), HOLE)) : flow;
  return { flow: join(held, world.read(object.extra)), isSure: false };
}

/** Takes back the promise that an object has a field from its birth. */
export function makeOptional(world: World, object: HeapObject, field: Field): void {
  if (!field.isInitial) return;
  field.isInitial = false;
  world.wake(field);
  world.wake(object.shape);
}

export function wakeFields(world: World, object: HeapObject): void {
  for (const field of object.fields.values()) world.wake(field);
}

export const mayBeAccessor = (flow: Flow): boolean => flow.objects.some(({ isAccessor }) => isAccessor);

/** An object that holds only strings is a plain one, until something else may be stored in it. */
function noteStored(world: World, object: HeapObject, value: Flow): void {
  if (object.holdsOnlyStrings && !isOnly(value, STRING)) markFields(world, object, ANY_TEXT, "describe");
  if (mayBeAccessor(value)) raise(world, object, "holdsAccessors");
}

export function writeField(world: World, object: HeapObject, field: Field, value: Flow): void {
  if (isEmpty(value)) return;
  if (!field.isInitial && field.flow === EMPTY) world.wake(object.shape);
  // The tables that C reads need the symbol itself.
  if (isSymbolName(field.name) && !world.symbols.has(field.name)) world.statics.symbol(field.name);
  if (!field.isHidden) noteStored(world, object, value);
  if (object.family && !object.isAccessor) world.dynamic.stored(field, value);
  world.write(field, value);
  const elements = sharedWith(object, field);
  if (!elements || object.isDynamic) return;
  if (!isIndexName(field.name)) raise(world, object, "mayBeSparse");
  world.write(elements, value);
}

/** The names that a key is known to take: its literals and its symbols. */
export function namesOf(key: Flow): string[] {
  return [...key.strings, ...key.objects.flatMap(({ symbolName }) => symbolName ?? [])];
}

/** Whether a key may also be something that `namesOf` does not list. */
export const isOpenKey = (key: Flow): boolean => key.kinds !== 0;

export function canName(key: Flow, name: string): boolean {
  if (isSymbolName(name)) return key.objects.some(({ symbolName }) => symbolName === name);
  if (key.kinds & ANY_STRING || key.strings.includes(name)) return true;
  return namesPrimitive(name) && !isOnly(key, STRING | OBJECT);
}

/** The fields that a key can name. C then finds them by name. */
export function fieldsNamedBy(world: World, object: HeapObject, key: Flow): Field[] {
  object.isReflected = true;
  world.read(object.shape);
  if (!isOpenKey(key)) return namesOf(key).map((name) => ownField(world, object, name));
  if (hasPrototypeObject(object) && canName(key, "prototype")) ownField(world, object, "prototype");
  return [...object.fields.values()].filter((field) => !field.isHidden && canName(key, field.name));
}

export function storedUnder(world: World, object: HeapObject, key: Flow): Flow {
  const values = fieldsNamedBy(world, object, key).map((field) => world.read(field));
  return joinAll([isOnly(key, OBJECT) ? EMPTY : world.read(object.extra), ...values]);
}

export function storeUnder(world: World, object: HeapObject, key: Flow, value: Flow): void {
  for (const field of fieldsNamedBy(world, object, key)) {
    // An open key reaches the other fields through `extra`, since they then live in the same table.
    if (!isOpenKey(key) || field.isInitial || field.attributes !== 0) writeField(world, object, field, value);
  }
  if (!isOpenKey(key) || isEmpty(value)) return;
  for (const name of namesOf(key).filter(isSymbolName)) writeField(world, object, ownField(world, object, name), value);
  if (isEmpty(object.extra.flow)) world.wake(object.shape);
  noteStored(world, object, value);
  world.write(object.extra, value);
}

/** Notes that the properties that a key names may be deleted, or may have their attributes changed. */
export function markFields(world: World, object: HeapObject, key: Flow, change: "delete" | "describe"): void {
  const [some, any, flag] =
    change === "delete"
      ? (["hasDeletions", "deletesAny", "mayBeDeleted"] as const)
      : (["isDescribed", "describesAny", "mayBeDescribed"] as const);
  raise(world, object, some);
  if (isOpenKey(key) && !object[any]) {
    raise(world, object, any);
    wakeFields(world, object);
  }
  for (const field of namesOf(key).map((name) => ownField(world, object, name))) {
    if (field[flag]) continue;
    field[flag] = true;
    world.wake(field);
  }
}

/** Whether anything that a key can reach is ever stored in the object. */
export function storesKeys(world: World, object: HeapObject, isWanted: (field: Field) => boolean): boolean {
  world.read(object.shape);
  const isStored = (field: Field): boolean => !field.isHidden && (field.isInitial || field.flow !== EMPTY);
  return !isEmpty(object.extra.flow) || [...object.fields.values()].some((field) => isStored(field) && isWanted(field));
}
