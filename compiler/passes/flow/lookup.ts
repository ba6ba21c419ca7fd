// Finds a named property when compiling.
//
// The search is JavaScript's: what the object stores, then what it declares, then the same in its prototype. A link
// that can never hold the name is left out, and one that surely holds it ends the route. Most routes thus shrink to
// one field or one method. A route is only spelled out while each object has one possible prototype; past that, the
// chain is searched at run time. Every fact that a route rests on is read through the solver, so the instruction is
// evaluated again when the program turns out to change it.
import { type IrFunction, type Key, type Member, methodOf } from "../../ir/ir.ts";
import { HIDDEN, isHiddenName, isPrivateName, PROTOTYPE } from "../../ir/names.ts";
import { type Flow, isEmpty, STRING } from "./flow.ts";
import type { Field, HeapObject } from "./heap.ts";
import { hiddenMember, membersOf } from "./members.ts";
import { ancestorsOf, flowOfPrototype, impliedPrototype, prototypesOf, soleObject } from "./prototypes.ts";
import type { Receiver } from "./receivers.ts";
import { mayBeDeleted, ownField, readStored } from "./storage.ts";
import type { World } from "./world.ts";

export type Property =
  /** `otherwise` is the rest of the route, for a field that may be absent. */
  | { kind: "field"; holder: HeapObject; field: Field; otherwise: Property | undefined }
  /** Goes on in the holder's prototype, which must be loaded since it is not static. */
  | { kind: "inherited"; holder: HeapObject; prototype: HeapObject; property: Property }
  | { kind: "method"; function: IrFunction; holder: HeapObject }
  | { kind: "accessor"; member: Member }
  | { kind: "length"; array: HeapObject | undefined }
  | { kind: "known"; flow: Flow }
  | { kind: "absent" }
  /** A `#private` member of an object that its class did not make. */
  | { kind: "foreign" }
  | { kind: "search" }
  /** Only the run can tell, since the receiver is dynamic. */
  | { kind: "dynamic" };

const ABSENT: Property = { kind: "absent" };
const DYNAMIC: Property = { kind: "dynamic" };
const SEARCH: Property = { kind: "search" };
/** One site may make objects that inherit from each other, so a chain of abstract objects need not end. */
const MAX_LINKS = 12;

/** The name under which an object keeps what a key names. */
export function storedName(world: World, receiver: Receiver, { name, isInternal }: Key): string {
  if (!isInternal) return name;
  const owner =
    typeof receiver === "number"
      ? impliedPrototype(world, receiver)?.declaration
      : (receiver.class ?? receiver.declaration);
  return owner?.internals.has(name) ? HIDDEN + name : name;
}

function fromMember(world: World, member: Member, holder: HeapObject, receiver: Receiver): Property {
  const method = methodOf(member);
  if (method) return { kind: "method", function: method, holder };
  if (member.value) return { kind: "known", flow: world.statics.flowOf(member.value) };
  const isIndexed = typeof receiver !== "number" && (receiver.elements || receiver.isView);
  return member.isLength && isIndexed ? { kind: "length", array: receiver } : { kind: "accessor", member };
}

export function mayHold(world: World, holder: HeapObject, name: string): boolean {
  const { flow, isSure } = readStored(world, holder, ownField(world, holder, name));
  return (
    isSure || !isEmpty(flow) || membersOf(holder).has(name) || (name === "length" && holder.elements !== undefined)
  );
}

/** Whether the route needs the cell of the object that it starts from. */
function needsHolder(property: Property): boolean {
  return property.kind === "inherited" || (property.kind === "field" && !property.holder.isStatic);
}

function inPrototype(world: World, receiver: Receiver, holder: Receiver, name: string, links: number): Property {
  const prototype = soleObject(prototypesOf(world, holder));
  if (!prototype || links > MAX_LINKS) {
    return [...ancestorsOf(world, holder)].some((ancestor) => mayHold(world, ancestor, name)) ? SEARCH : ABSENT;
  }
  const property = inHolder(world, receiver, prototype, name, links + 1);
  if (prototype.isStatic || typeof holder === "number" || !needsHolder(property)) return property;
  return { kind: "inherited", holder, prototype, property };
}

function inHolder(world: World, receiver: Receiver, holder: HeapObject, name: string, links: number): Property {
  const field = ownField(world, holder, name);
  const { flow, isSure } = readStored(world, holder, field);
  if (isSure) return { kind: "field", holder, field, otherwise: undefined };
  const member = membersOf(holder).get(name);
  if ((member && mayBeDeleted(holder, field)) || (name === "length" && holder.elements)) return SEARCH;
  const otherwise = member
    ? fromMember(world, member, holder, receiver)
    : inPrototype(world, receiver, holder, name, links);
  if (otherwise === SEARCH) return SEARCH;
  return isEmpty(flow) && !field.isInitial ? otherwise : { kind: "field", holder, field, otherwise };
}

function lookUpHidden(world: World, receiver: Receiver, name: string): Property {
  if (name === PROTOTYPE && typeof receiver !== "number" && receiver.isRepresentative && receiver.isDynamic)
    return DYNAMIC;
  const lack: Property =
    name === PROTOTYPE
      ? { kind: "known", flow: flowOfPrototype(impliedPrototype(world, receiver)) }
      : isPrivateName(name)
        ? { kind: "foreign" }
        : ABSENT;
  const holder = typeof receiver === "number" ? (impliedPrototype(world, receiver) as HeapObject) : receiver;
  const member = holder === receiver ? hiddenMember(holder, name) : holder.declaration?.members.get(name);
  if (member) return fromMember(world, member, holder, receiver);
  if (holder !== receiver) return lack;
  const field = ownField(world, holder, name);
  if (isEmpty(world.read(field)) && !field.isInitial) return lack;
  return { kind: "field", holder, field, otherwise: field.isInitial ? undefined : lack };
}

export function lookUp(world: World, receiver: Receiver, key: Key): Property {
  const name = storedName(world, receiver, key);
  if (isHiddenName(name)) return lookUpHidden(world, receiver, name);
  if (typeof receiver === "number") {
    const isLength = receiver === STRING && name === "length";
    return isLength ? { kind: "length", array: undefined } : inPrototype(world, receiver, receiver, name, 0);
  }
  // The library guards memory with the length, so it must not see a subclass's getter.
  const hasOwnLength = receiver.elements || (receiver.isView && key.isInternal);
  if (name === "length" && hasOwnLength) return { kind: "length", array: receiver };
  const route = receiver.isDynamic ? DYNAMIC : inHolder(world, receiver, receiver, name, 0);
  // The search itself may have found a dynamic prototype.
  return receiver.isDynamic ? DYNAMIC : route;
}

/** The route among the object's own properties alone. */
export function lookUpOwn(world: World, object: HeapObject, name: string, hasMembers: boolean): Property {
  if (name === "length" && object.elements) return { kind: "length", array: object };
  if (object.isDynamic) return DYNAMIC;
  const field = ownField(world, object, name);
  const { flow, isSure } = readStored(world, object, field);
  const member = hasMembers ? membersOf(object).get(name) : undefined;
  if (member && mayBeDeleted(object, field)) return SEARCH;
  const otherwise = member ? fromMember(world, member, object, object) : ABSENT;
  if (isEmpty(flow) && !field.isInitial) return otherwise;
  return { kind: "field", holder: object, field, otherwise: isSure ? undefined : otherwise };
}

/** The library's faster form of a method, for a number of arguments or for an index that is in bounds. */
export function variantOf(
  { function: method }: Property & { kind: "method" },
  count?: number,
  isInside?: boolean,
): IrFunction {
  const { variants } = method;
  return (isInside && variants?.get("inside")) || (count !== undefined && variants?.get(count)) || method;
}

/** The last step of a route, which is reached if every field on the way is absent. */
export function endOf(property: Property): Property {
  if (property.kind === "inherited") return endOf(property.property);
  return property.kind === "field" && property.otherwise ? endOf(property.otherwise) : property;
}
