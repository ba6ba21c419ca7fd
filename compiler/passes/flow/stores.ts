// How values flow into named properties. An assignment is a plain store unless something on the way may intercept
// it: a setter, a read-only property, or an object whose attributes the program changes.

import type { Instruction, IrFunction, Key, Member, Reach } from "../../ir/ir.ts";
import { displayName, isHiddenName, isIndexName, isNumericName, isPrivateName, PROTOTYPE } from "../../ir/names.ts";
import { READ_ONLY } from "../../lib/constants.ts";
import { memoize } from "../../memoize.ts";
import { enter } from "./calls.ts";
import { resize } from "./elements.ts";
import { constantOf, EMPTY, type Flow, HOLE, isEmpty, NULLISH, ofKinds, VOID, without } from "./flow.ts";
import type { Field, HeapObject } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { lookUp, mayHold, storedName } from "./lookup.ts";
import { membersOf } from "./members.ts";
import { mayFindAccessor } from "./properties.ts";
import { ancestorsOf } from "./prototypes.ts";
import { flowOfReceivers, type Receiver, receiversOf } from "./receivers.ts";
import { noteLength } from "./sparse.ts";
import { makeOptional, mayBeAccessor, mayBeDeleted, ownField, readStored, writeField } from "./storage.ts";
import type { World } from "./world.ts";

/** A write to a property whose name is known. */
export interface Write extends Key {
  reach?: Reach;
  defines?: "value" | "placeholder";
  isSloppy?: boolean;
}

export type Store =
  /** With `mustExist`, it is a `#private` field that the object may lack. */
  | { kind: "field"; field: Field; mustExist?: boolean }
  | { kind: "setter"; setter: IrFunction }
  | { kind: "length" }
  | { kind: "refused"; message: string }
  /** Sloppy code's write to a primitive. */
  | { kind: "ignored" }
  | { kind: "general" };

export const SEALED = "A built-in object cannot be changed through a computed key or by dynamic code";

const GENERAL: Store = { kind: "general" };

const readOnlyMessage = (name: string): string => `Cannot assign to read only property '${displayName(name)}'`;
const readOnly = (name: string): Store => ({ kind: "refused", message: readOnlyMessage(name) });

export const intercepts = (member: Member): boolean => !member.value || (member.attributes & READ_ONLY) !== 0;

/** A typed array must not inherit a key such as -1 or 1.5, and no search allows for that. */
export function refusesName({ kind, site }: HeapObject, name: string): boolean {
  return kind === "prototype" && site.source.isLibrary && isNumericName(name) && !isIndexName(name);
}

function throughMember(member: Member | undefined, name: string): Store {
  return member?.setter ? { kind: "setter", setter: member.setter } : readOnly(name);
}

function isUnusual(world: World, holder: HeapObject, field: Field): boolean {
  const { flow } = readStored(world, holder, field);
  return holder.describesAny || field.mayBeDescribed || (holder.holdsAccessors && mayBeAccessor(flow));
}

/** Whether an object's prototypes may keep an assignment from making a property of its own. */
export function mayBeIntercepted(world: World, object: HeapObject, name: string): boolean {
  for (const holder of ancestorsOf(world, object)) {
    if (!mayHold(world, holder, name)) continue;
    const member = membersOf(holder).get(name);
    if (holder.mayBeFrozen || (member && intercepts(member))) return true;
    if (isUnusual(world, holder, ownField(world, holder, name))) return true;
  }
  return false;
}

function planHiddenStore(world: World, object: HeapObject, write: Write, name: string): Store {
  if (object.isRepresentative && object.family?.isSealed) return { kind: "refused", message: SEALED };
  const route = name === PROTOTYPE ? ({ kind: "absent" } as const) : lookUp(world, object, { name });
  if (route.kind === "accessor") return throughMember(route.member, name);
  if (route.kind === "method") return readOnly(name);
  const field = ownField(world, object, name);
  if (write.defines || !isPrivateName(name)) return { kind: "field", field };
  if (route.kind === "field") return { kind: "field", field, mustExist: !field.isInitial };
  return {
    kind: "refused",
    message: `Cannot write private member ${displayName(name)} to an object whose class did not declare it`,
  };
}

/** Only the general case can fail without an error, as sloppy code does. */
export function planStore(world: World, object: Receiver, write: Write): Store {
  const store = planStrictStore(world, object, write);
  if (!write.isSloppy || typeof object === "number" || object.class?.primitive) return store;
  const isReadOnly = store.kind === "refused" && store.message === readOnlyMessage(write.name);
  return isReadOnly || object.mayBeFrozen ? GENERAL : store;
}

/** A primitive keeps no property, though a setter of its prototype may take the value. */
function planPrimitiveStore(world: World, primitive: Receiver, { name, isSloppy }: Write): Store {
  const route = lookUp(world, primitive, { name });
  if (route.kind === "accessor" && route.member.setter) return throughMember(route.member, name);
  if (mayFindAccessor(world, primitive, { name }, route)) return GENERAL;
  if (isSloppy) return { kind: "ignored" };
  return { kind: "refused", message: `Cannot create property '${displayName(name)}' on a primitive value` };
}

function planStrictStore(world: World, object: Receiver, write: Write): Store {
  if (typeof object === "number" || (object.class?.primitive && !write.isInternal))
    return planPrimitiveStore(world, object, write);
  const name = storedName(world, object, write);
  if (object.kind === "standIn")
    return { kind: "refused", message: "A built-in method that a computed key found cannot be changed" };
  if (refusesName(object, name))
    return { kind: "refused", message: `A built-in prototype cannot have the key ${name}` };
  if (isHiddenName(name)) return planHiddenStore(world, object, write, name);
  if (object.isDynamic) return GENERAL;
  const field = ownField(world, object, name);
  const member = membersOf(object).get(name);
  const plain: Store = name === "length" && object.elements ? { kind: "length" } : { kind: "field", field };
  if (member?.isFixed)
    return member.setter
      ? throughMember(member, name)
      : { kind: "refused", message: `The built-in ${displayName(name)} cannot be replaced` };
  if (write.reach === "own") return plain;
  if (isUnusual(world, object, field) || (object.isView && isNumericName(name))) return GENERAL;
  if (write.defines || write.reach === "record" || plain.kind === "length") return plain;
  const { flow, isSure } = readStored(world, object, field);
  if (isSure) return field.attributes & READ_ONLY ? readOnly(name) : plain;
  // A property that is added again gets the attributes of a new one.
  if (mayBeDeleted(object, field) && (member || field.attributes !== 0)) return GENERAL;
  if (member) return !intercepts(member) ? plain : isEmpty(flow) ? throughMember(member, name) : GENERAL;
  if (!mayBeIntercepted(world, object, name)) return plain;
  const route = lookUp(world, object, { name });
  return route.kind === "accessor" ? throughMember(route.member, name) : GENERAL;
}

function setLength(world: World, array: HeapObject, length: Flow): void {
  resize(world, [array], "mayShrink");
  resize(world, [array], "mayGrow");
  if (array.elements && constantOf(length)?.value !== 0) world.write(array.elements, ofKinds(HOLE));
}

/** Writes a property. The receivers that need the general case are added to `general`. */
export function setField(
  world: World,
  instance: Instance,
  access: Instruction,
  write: Write,
  general: Receiver[],
): Flow {
  const receivers = instance.flowOf(access.args[0]);
  const value = instance.flowOf(access.args[access.args.length - 1]);
  const setters = new Map<IrFunction, Receiver[]>();
  for (const receiver of receiversOf(receivers)) {
    const store = planStore(world, receiver, write);
    const object = receiver as HeapObject;
    if (write.name === "length" && object.elements) noteLength(world, access, object, value);
    // The object's creation has already said whether such a field can be seen undefined.
    const isPlanned = write.defines === "placeholder" && object.kind === "instance";
    if (store.kind === "field" && isPlanned && store.field.isInitial) continue;
    if (store.kind === "field") writeField(world, object, store.field, value);
    else if (store.kind === "setter") memoize(setters, store.setter, (): Receiver[] => []).push(receiver);
    else if (store.kind === "length") setLength(world, object, value);
    else if (store.kind === "general") general.push(receiver);
    // The general case looks at the property first, which the constructor may not have stored yet.
    const field =
      store.kind === "general" && object.kind === "instance" && !object.isDynamic && object.fields.get(write.name);
    if (field) makeOptional(world, object, field);
  }
  for (const [setter, owners] of setters) {
    enter(world, world.callee(instance, access, setter, undefined), flowOfReceivers(receivers, owners), [value]);
  }
  return isEmpty(without(receivers, NULLISH)) ? EMPTY : VOID;
}
