// How values flow out of named properties.
import type { Instruction, IrFunction, Key, Reach } from "../../ir/ir.ts";
import { HIDDEN, isSymbolName, PROTOTYPE } from "../../ir/names.ts";
import { memoize } from "../../memoize.ts";
import { enter } from "./calls.ts";
import { EMPTY, type Flow, join, joinAll, LENGTH, ofConstant, ofObjects, ofRange, VOID } from "./flow.ts";
import type { Field, HeapObject } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { endOf, lookUp, lookUpOwn, type Property } from "./lookup.ts";
import { notePrototypeRead } from "./prototype-objects.ts";
import { markSearched } from "./prototypes.ts";
import { flowOfReceivers, type Receiver, receiversOf } from "./receivers.ts";
import { flowOfMember, Search, searchMembers } from "./search.ts";
import { mayBeAccessor, readStored, storedUnder, writeField } from "./storage.ts";
import type { World } from "./world.ts";

/** A read of a property whose name is known. */
export interface Read extends Key {
  reach?: Reach;
  forCall?: boolean;
}

export const runsAccessors = ({ reach = "full" }: { reach?: Reach }): boolean => reach === "full" || reach === "record";

/** A name as the value of a key. */
export function flowOfName(world: World, name: string): Flow {
  return isSymbolName(name) ? ofObjects([world.symbols.get(name) ?? world.statics.symbol(name)]) : ofConstant(name);
}

export function routeOf(world: World, receiver: Receiver, read: Read): Property {
  const isOwn = typeof receiver !== "number" && (read.reach === "own" || read.reach === "record");
  return isOwn ? lookUpOwn(world, receiver, read.name, read.reach === "own") : lookUp(world, receiver, read);
}

export function lengthOf(world: World, array: HeapObject | undefined): Flow {
  if (!array || array.initialLength === 0) return LENGTH;
  world.read(array.shape);
  return ofRange(array.mayShrink ? 0 : array.initialLength, array.mayGrow ? LENGTH.high : array.initialLength);
}

function searchFor(world: World, receiver: Receiver, { name, reach }: Read): Flow {
  const key = flowOfName(world, name);
  if (typeof receiver === "number") return new Search(world, key, "NAMED").beyondStorage(receiver);
  markSearched(world, receiver);
  const beyond =
    reach === "own"
      ? searchMembers(world, receiver, key, "NAMED")
      : new Search(world, key, "NAMED").beyondStorage(receiver);
  return join(storedUnder(world, receiver, key), beyond);
}

/** What a route finds without running anything. A declared getter counts only for a read that does not run it. */
export function heldOn(world: World, receiver: Receiver, read: Read, route: Property): Flow {
  switch (route.kind) {
    case "field": {
      const { flow } = readStored(world, route.holder, route.field);
      return route.otherwise ? join(flow, heldOn(world, receiver, read, route.otherwise)) : flow;
    }
    case "inherited":
      return heldOn(world, receiver, read, route.property);
    case "method":
      return world.statics.flowOf({ op: "functionValue", function: route.function });
    case "accessor":
      return !runsAccessors(read) ? flowOfMember(world, route.member) : route.member.getter ? EMPTY : VOID;
    case "length":
      return lengthOf(world, route.array);
    case "known":
      return route.flow;
    case "absent":
      return VOID;
    case "foreign":
      return EMPTY;
    case "search":
      return join(searchFor(world, receiver, read), VOID);
    case "dynamic":
      return world.dynamic.values();
  }
}

export function getterOn(route: Property, read: Read): IrFunction | undefined {
  const end = endOf(route);
  return end.kind === "accessor" && runsAccessors(read) ? end.member.getter : undefined;
}

/** Whether a stored accessor may be found, which only the general case can run. */
export function mayFindAccessor(world: World, receiver: Receiver, read: Read, route: Property): boolean {
  if (route.kind === "search") return mayBeAccessor(searchFor(world, receiver, read));
  if (route.kind === "inherited") return mayFindAccessor(world, receiver, read, route.property);
  if (route.kind !== "field" || route.field.isHidden) return false;
  if (route.holder.holdsAccessors && mayBeAccessor(readStored(world, route.holder, route.field).flow)) return true;
  return route.otherwise !== undefined && mayFindAccessor(world, receiver, read, route.otherwise);
}

/** What a property holds, if reading it runs no code and makes no method a value. */
export function peek(world: World, receiver: Receiver, key: Key): Flow | undefined {
  const route = lookUp(world, receiver, key);
  const isPlain =
    endOf(route).kind !== "method" && !getterOn(route, key) && !mayFindAccessor(world, receiver, key, route);
  return isPlain ? heldOn(world, receiver, key, route) : undefined;
}

/** Reads a property. The receivers that need the general case are added to `general`. */
export function getField(world: World, instance: Instance, access: Instruction, read: Read, general: Receiver[]): Flow {
  const receivers = instance.flowOf(access.args[0]);
  const results = new Set<Flow>();
  const getters = new Map<IrFunction, Receiver[]>();
  for (const receiver of receiversOf(receivers)) {
    if (read.name === PROTOTYPE && typeof receiver !== "number") notePrototypeRead(world, receiver);
    const route = routeOf(world, receiver, read);
    if (route.kind === "dynamic" || (runsAccessors(read) && mayFindAccessor(world, receiver, read, route))) {
      general.push(receiver);
      continue;
    }
    results.add(read.forCall && route.kind === "method" ? VOID : heldOn(world, receiver, read, route));
    const getter = getterOn(route, read);
    if (getter) memoize(getters, getter, (): Receiver[] => []).push(receiver);
  }
  for (const [getter, owners] of getters) {
    results.add(
      enter(world, world.callee(instance, access, getter, undefined), flowOfReceivers(receivers, owners), []),
    );
  }
  return joinAll([...results]);
}

export function captureName(position: number): string {
  return `${HIDDEN}${position}`;
}

/** Stores the values that a literal or a closure is born with. */
export function initializeFields(world: World, instance: Instance, creation: Instruction, names: string[]): void {
  const object = instance.allocations.get(creation.index) as HeapObject;
  creation.args.forEach((arg, position) => {
    writeField(world, object, object.fields.get(names[position]) as Field, instance.flowOf(arg));
  });
}
