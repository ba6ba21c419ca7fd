// Access by a key that is computed at run time. A key that turns out to have one value is treated as a name.

import type { Class, InstructionOf, Reach } from "../../ir/ir.ts";
import { isIndexName, isNumericName } from "../../ir/names.ts";
import {
  elementsOf,
  hasUnusualElements,
  isInBounds,
  isIndexed,
  lendElements,
  storeAt,
  storeElements,
} from "./elements.ts";
import {
  ANY_BOOLEAN,
  ANY_STRING,
  ANY_TEXT,
  BIGINT,
  constantOf,
  EMPTY,
  type Flow,
  HOLE,
  isEmpty,
  isOnly,
  isWide,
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
  only,
  STRING,
  UNDEFINED,
  VOID,
  without,
} from "./flow.ts";
import type { HeapObject } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { isBuiltIn, membersOf } from "./members.ts";
import { getField, runsAccessors } from "./properties.ts";
import { hasPrototypeObject } from "./prototype-objects.ts";
import { ancestorsOf, markSearched, soleObject } from "./prototypes.ts";
import { flowOfReceivers, type Receiver, receiversOf } from "./receivers.ts";
import { membersNamedBy, Search, searchMembers } from "./search.ts";
import { noteKey } from "./sparse.ts";
import { canName, isOpenKey, markFields, mayBeAccessor, storedUnder, storeUnder } from "./storage.ts";
import { intercepts, refusesName, setField } from "./stores.ts";
import type { World } from "./world.ts";

export function fixedName(key: Flow): string | undefined {
  const text = constantOf(key)?.value;
  if (typeof text === "string") return isIndexName(text) ? undefined : text;
  const symbol = soleObject(key);
  return symbol?.isStatic ? symbol.symbolName : undefined;
}

/** Whether a key on this receiver is looked up among its properties, beside any elements. */
export function reachesProperties(receiver: Receiver, key: Flow): boolean {
  const hasElements = typeof receiver === "number" || isIndexed(receiver);
  return !hasElements || may(key, STRING | OBJECT | BIGINT);
}

/** Whether a read may go on to the receiver's prototypes. It does so from a hole only if the elements are unusual. */
export function reachesPrototypes(receiver: Receiver, key: Flow): boolean {
  if (reachesProperties(receiver, key)) return true;
  return (
    typeof receiver !== "number" && receiver.elements !== undefined && receiver.describesElements && !receiver.isDynamic
  );
}

/** Whether an access is left to the run, as it is with a symbol that is only known by its family. */
export function isDynamicAccess(receiver: Receiver, key: Flow): boolean {
  return isWide(key) || (typeof receiver !== "number" && receiver.isDynamic && reachesProperties(receiver, key));
}

export function mayBeIndex(key: Flow): boolean {
  return may(key, NUMBER | BIGINT) || (key.kinds & ANY_STRING) !== 0 || key.strings.some(isNumericName);
}

export function searchOf(world: World, key: Flow, { forCall }: InstructionOf<"getIndex">): Search {
  return new Search(world, key, !forCall && key.kinds & ANY_STRING ? "TAKES_STAND_IN" : "COMPUTED");
}

/** What an access finds where the receiver stores nothing under the key. */
export function beyondStorage(world: World, receiver: Receiver, key: Flow, reach: Reach, search: Search): Flow {
  if (reach === "record" || !reachesPrototypes(receiver, key)) return EMPTY;
  if (reach !== "own") return search.beyondStorage(receiver);
  return typeof receiver === "number" ? EMPTY : searchMembers(world, receiver, key);
}

export function getIndex(world: World, instance: Instance, read: InstructionOf<"getIndex">, general: Receiver[]): Flow {
  const { missing, reach } = read;
  const [receivers, key] = read.args.map((arg) => instance.flowOf(arg));
  const name = fixedName(key);
  if (name !== undefined) return getField(world, instance, read, { name, reach }, general);
  const search = searchOf(world, key, read);
  const results = new Set<Flow>();
  const plain = receiversOf(receivers).filter((receiver) => {
    const asksPrimitive = typeof receiver === "number" && runsAccessors(read) && may(key, NUMBER);
    if (isDynamicAccess(receiver, key) || (asksPrimitive && world.read(world.primitivesInherit) !== EMPTY))
      return !general.push(receiver);
    const hasStorage = typeof receiver !== "number" && reachesProperties(receiver, key);
    const found = [
      hasStorage ? storedUnder(world, receiver, key) : EMPTY,
      beyondStorage(world, receiver, key, reach, search),
    ];
    const isGeneral = runsAccessors(read) && (found.some(mayBeAccessor) || hasUnusualElements(world, receiver));
    if (isGeneral) general.push(receiver);
    else for (const flow of found) results.add(flow);
    return !isGeneral;
  });
  if (plain.length === 0) return EMPTY;
  const receiver = flowOfReceivers(receivers, plain);
  const elements = elementsOf(world, receiver.objects);
  results.add(without(elements, HOLE)).add(may(receiver, STRING) ? ANY_TEXT : EMPTY);
  if (canName(key, "length") && (may(receiver, STRING) || receiver.objects.some(({ elements }) => elements)))
    results.add(LENGTH);
  if (may(elements, HOLE) || !isInBounds(world, receiver, key, read)) results.add(VOID);
  const result = joinAll([...results]);
  if (missing === "throw") return without(result, UNDEFINED);
  // The consumer converts to a number, so only then can the absent value be given as NaN.
  const isNumeric = missing === "nan" && may(result, UNDEFINED) && isOnly(result, NUMBER | UNDEFINED);
  return isNumeric ? join(without(result, UNDEFINED), ofKinds(NAN)) : result;
}

export function hasIndex(world: World, receivers: Flow, key: Flow, reach: Reach, general: Receiver[]): Flow {
  const search = new Search(world, key, "TAKES_STAND_IN");
  for (const object of receivers.objects) {
    if (isDynamicAccess(object, key)) general.push(object);
    world.read(object.shape);
    if (isDynamicAccess(object, key) || !reachesPrototypes(object, key)) continue;
    storedUnder(world, object, key);
    beyondStorage(world, object, key, reach, search);
    if (reach === "full" || reach === "chain") markSearched(world, object);
  }
  return ANY_BOOLEAN;
}

/**
 * A change to a built-in object under an unknown key could be a change to anything that any object inherits. It is
 * refused at run time, so that the analysis need not allow for it.
 */
export function refusesKey(object: HeapObject, key: Flow): boolean {
  if (object.kind === "standIn" || object.class?.primitive || (isBuiltIn(object) && isOpenKey(key) && !constantOf(key)))
    return true;
  const known = constantOf(key);
  if (known && refusesName(object, `${known.value}`)) return true;
  return object.isStatic && membersNamedBy(object, key).some(([, { isFixed }]) => isFixed);
}

/** Whether an object has own properties with attributes that a plain store or removal would not honour. */
function hasAttributes(object: HeapObject, key: Flow): boolean {
  const isNamed = (name: string): boolean => canName(key, name);
  if (membersNamedBy(object, key).length > 0) return true;
  return [...object.fields.values()].some(
    ({ name, attributes, isHidden }) => attributes !== 0 && !isHidden && isNamed(name),
  );
}

export function mayInterceptKey(world: World, object: HeapObject, key: Flow, reach: Reach): boolean {
  if (!runsAccessors({ reach })) return false;
  if (!reachesProperties(object, key)) return hasUnusualElements(world, object);
  // A typed array ignores a string such as "1.5".
  if (object.isView && mayBeIndex(only(key, STRING))) return true;
  const isUnusual = (holder: HeapObject): boolean => {
    world.read(holder.shape);
    return holder.isDescribed || holder.holdsAccessors;
  };
  if (isUnusual(object) || hasAttributes(object, key)) return true;
  const declares = (holder: HeapObject): boolean =>
    membersNamedBy(holder, key).some(([, member]) => intercepts(member) && !member.needsName);
  const mayKeep = (holder: HeapObject): boolean =>
    isUnusual(holder) || holder.mayBeFrozen || declares(holder) || (holder.isView && mayBeIndex(key));
  return reach === "full" && [...ancestorsOf(world, object)].some(mayKeep);
}

/** Whether a store may be one to `__proto__`, which C must then tell from the others. */
export function mayNamePrototype(world: World, object: HeapObject, key: Flow, reach: Reach): boolean {
  if (reach !== "full" || !canName(key, "__proto__")) return false;
  return [...ancestorsOf(world, object)].some((holder) => membersOf(holder).has("__proto__"));
}

export function storeIndex(world: World, object: HeapObject, key: Flow, value: Flow): void {
  storeAt(world, object, key, value);
  if (reachesProperties(object, key)) storeUnder(world, object, key, value);
  if (object.kind === "prototype" && mayBeIndex(key)) lendElements(world, object.declaration as Class);
}

export function setIndex(
  world: World,
  instance: Instance,
  store: InstructionOf<"setIndex">,
  general: Receiver[],
): Flow {
  const [receivers, key, value] = store.args.map((arg) => instance.flowOf(arg));
  const { reach, isSloppy } = store;
  const name = fixedName(key);
  if (name !== undefined) return setField(world, instance, store, { name, reach, isSloppy }, general);
  noteKey(world, store, receivers.objects, key);
  for (const object of receivers.objects) {
    if (isDynamicAccess(object, key)) general.push(object);
    else if (refusesKey(object, key)) continue;
    else if (mayInterceptKey(world, object, key, reach) || (isSloppy && object.mayBeFrozen)) general.push(object);
    else storeIndex(world, object, key, value);
  }
  return isEmpty(without(receivers, NULLISH)) ? EMPTY : VOID;
}

export function deleteProperty(world: World, receivers: Flow, key: Flow, reach: Reach, general: Receiver[]): Flow {
  for (const object of receivers.objects) {
    if (object.isDynamic || isWide(key)) {
      general.push(object);
      continue;
    }
    if (refusesKey(object, key)) continue;
    if (hasPrototypeObject(object)) storedUnder(world, object, key);
    world.read(object.shape);
    const isKept = object.isView ? mayBeIndex(key) : object.elements !== undefined && canName(key, "length");
    if (runsAccessors({ reach }) && (isKept || object.isDescribed || hasAttributes(object, key))) {
      general.push(object);
      continue;
    }
    if (mayBeIndex(key)) storeElements(world, [object], ofKinds(HOLE));
    if (!reachesProperties(object, key)) continue;
    object.isReflected = true;
    searchMembers(world, object, key);
    markFields(world, object, key, "delete");
  }
  return ofConstant(true);
}
