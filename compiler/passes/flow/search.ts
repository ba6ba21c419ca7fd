// What a search at run time may find, when the key or the prototype chain is not known when compiling.
//
// C searches tables, so each declared member that it may find is marked to be listed in them.
//
// A key that can be any string can name every method of every built-in prototype that it meets, such as `toString` in
// a dictionary. Once among a program's data, those methods would reach its calls, with any arguments, and most of the
// library would be linked. So a read that is not called at once finds a stand-in: a function with the method's name
// and length, which compares equal to it, and which throws if it is called.

import type { Member } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";
import { elementsOf } from "./elements.ts";
import { ANY_TEXT, EMPTY, type Flow, HOLE, isEmpty, join, joinAll, LENGTH, ofObjects, without } from "./flow.ts";
import type { HeapObject } from "./heap.ts";
import { membersOf } from "./members.ts";
import { ancestorsOf, markSearched } from "./prototypes.ts";
import type { Receiver } from "./receivers.ts";
import { canName, isOpenKey, namesOf, storedUnder, storesKeys } from "./storage.ts";
import type { World } from "./world.ts";

/** How the program came by a key, as runtime-c/core/inherit.h names it. */
export type KeyOrigin = "NAMED" | "COMPUTED" | "TAKES_STAND_IN";

export function hasStandIn({ kind, site }: HeapObject, { value }: Member): boolean {
  return kind === "prototype" && site.source.isLibrary && (value?.op === "functionValue" || value?.op === "classValue");
}

/** What a declared member holds, in the form that a stored property would. */
export function flowOfMember({ statics }: World, member: Member): Flow {
  return member.value ? statics.flowOf(member.value) : ofObjects([statics.accessor(member)]);
}

export function membersNamedBy(holder: HeapObject, key: Flow): [string, Member][] {
  const members = membersOf(holder);
  if (members.size === 0) return [];
  const names = isOpenKey(key) ? [...members.keys()].filter((name) => canName(key, name)) : namesOf(key);
  return names.flatMap((name): [string, Member][] => (members.has(name) ? [[name, members.get(name) as Member]] : []));
}

export function noteNamed(holder: HeapObject, name: string, { needsName }: Member): void {
  if (needsName) holder.namedMembers = (holder.namedMembers ?? new Set<string>()).add(name);
}

/** Lists the members that a key can name, and gives their values. */
export function searchMembers(world: World, holder: HeapObject, key: Flow, origin: KeyOrigin = "COMPUTED"): Flow {
  const values = membersNamedBy(holder, key).map(([name, member]) => {
    holder.listedMembers.add(name);
    if (holder.kind === "standIn") return name === "name" ? ANY_TEXT : LENGTH;
    const isRefused = member.needsName && origin !== "NAMED";
    if (hasStandIn(holder, member) && (isRefused || origin === "TAKES_STAND_IN"))
      return ofObjects([world.statics.standIn()]);
    if (isRefused) return EMPTY;
    noteNamed(holder, name, member);
    return flowOfMember(world, member);
  });
  return joinAll(values);
}

/** Searches for one key. The objects that many receivers inherit from are visited once. */
export class Search {
  readonly origin: KeyOrigin;
  private readonly world: World;
  private readonly key: Flow;
  private readonly held = new Map<HeapObject, Flow>();

  constructor(world: World, key: Flow, origin: KeyOrigin) {
    this.origin = origin;
    this.world = world;
    this.key = key;
  }

  /** What is found if the receiver does not store the key itself. */
  beyondStorage(receiver: Receiver): Flow {
    const { world, key } = this;
    let found =
      typeof receiver === "number"
        ? EMPTY
        : searchMembers(world, receiver, key, this.origin === "NAMED" ? "NAMED" : "COMPUTED");
    for (const ancestor of ancestorsOf(world, receiver)) found = join(found, this.inHolder(ancestor));
    if (!isEmpty(found)) markSearched(world, receiver);
    return found;
  }

  private inHolder(holder: HeapObject): Flow {
    const { world, key } = this;
    return memoize(this.held, holder, () => {
      const stored = storesKeys(world, holder, () => true) ? storedUnder(world, holder, key) : EMPTY;
      const indexed = holder.elements ? join(without(elementsOf(world, [holder]), HOLE), LENGTH) : EMPTY;
      return joinAll([stored, searchMembers(world, holder, key, this.origin), indexed]);
    });
  }
}
