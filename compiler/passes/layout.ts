// Gives each object a layout for both word sizes. Objects that behave alike share a type number.
//
// Method. Each field gets a place: a slot, the object's table, or none if it is never read or always holds one value.
// Objects whose places and traits are the same then share a layout. The layouts are sorted by family and by class
// before they are numbered, so that most tests of a type are one range.
//
// Invariants. Every operation takes the same route on all the objects of a type, so code that is emitted for one serves
// them all. The analysis makes no object after this.

import type { Class } from "../ir/ir.ts";
import { isIndexName, PROTOTYPE } from "../ir/names.ts";
import { FIRST_PROGRAM_TYPE, PREFIXES, REP_SIZES } from "../lib/constants.ts";
import { memoize } from "../memoize.ts";
import { littleEndianViews } from "./byte-order.ts";
import type { Family } from "./flow/families.ts";
import { constantOf, describeFlow, EMPTY, type Flow, HOLE, isEmpty, isOnly, may, OBJECT } from "./flow/flow.ts";
import type { Field, HeapObject, Pool } from "./flow/heap.ts";
import { mayBeDeleted } from "./flow/storage.ts";
import type { World } from "./flow/world.ts";
import { type Rep, SharedStorage, storageOf } from "./representations.ts";

/** A figure for 32-bit words, and one for 64-bit words. */
export type ByWord = [number, number];

export interface Slot {
  kind: "slot";
  name: string;
  rep: Rep;
  offset: ByWord;
  isOptional: boolean;
  /** Whether lookups by name find it. */
  isListed: boolean;
  attributes: number;
}

/** "nowhere" is for a field that is never read, or never written. */
export type Place = Slot | { kind: "constant"; flow: Flow } | { kind: "overflow" } | { kind: "nowhere" };

export interface Layout {
  type: number;
  example: HeapObject;
  objects: HeapObject[];
  places: Map<string, Place>;
  slots: Slot[];
  /** The table of properties that have no slot. */
  overflow: Slot | undefined;
  elements: { rep: Rep; hasHoles: boolean; mayBeSparse: boolean } | undefined;
  size: ByWord;
}

export const SIZES: Record<Rep, ByWord> = REP_SIZES;

/** Whether a flow has a single value, which the code can then name instead of storing. */
export function isSingleton(flow: Flow): boolean {
  return (
    constantOf(flow) !== undefined || (isOnly(flow, OBJECT) && flow.objects.length === 1 && flow.objects[0].isStatic)
  );
}

/** Whether storing in a field or a variable can make a difference: it is read, or it keeps an object alive. */
export function isUsed({ showsLifetimes }: World, { readers, flow }: Pool): boolean {
  return readers !== undefined || (showsLifetimes && may(flow, OBJECT));
}

/** Puts a slot in the first gap that fits, so that a subclass's layout begins with its base's. */
export function addSlot(
  layout: Layout,
  name: string,
  rep: Rep,
  isOptional = false,
  isListed = false,
  attributes = 0,
): Slot {
  const { example, slots, size } = layout;
  const prefix = PREFIXES[example.elements ? "array" : example.isView ? "view" : "plain"];
  const offset = size.map((end, word) => {
    const width = SIZES[rep][word];
    const isTaken = (at: number): boolean =>
      slots.some((slot) => slot.offset[word] < at + width && at < slot.offset[word] + SIZES[slot.rep][word]);
    let at = Math.ceil(Math.max(prefix[word], end - 16) / width) * width;
    while (isTaken(at)) at += width;
    size[word] = Math.max(end, at + width);
    return at;
  }) as ByWord;
  const slot: Slot = { kind: "slot", name, rep, offset, isOptional, isListed, attributes };
  slots.push(slot);
  return slot;
}

export function listedSlots({ slots }: Layout): Slot[] {
  return slots.filter(({ isListed }) => isListed);
}

/** A copy shows the key order of its source. */
function spreadEnumeration(objects: HeapObject[]): void {
  const enumerated = new Set(objects.filter(({ isEnumerated }) => isEnumerated));
  for (const object of enumerated) {
    object.isEnumerated = true;
    for (const source of object.copiedFrom ?? []) enumerated.add(source);
  }
}

/** Any dynamic array may be where another is expected. */
function spreadSparseness(objects: HeapObject[]): void {
  const arrays = objects.filter(({ isDynamic, elements }) => isDynamic && elements);
  if (arrays.some(({ mayBeSparse }) => mayBeSparse)) for (const array of arrays) array.mayBeSparse = true;
}

function fieldsInOverflow(world: World, object: HeapObject): Set<Field> {
  // A table has no room for attributes.
  const visible = [...object.fields.values()].filter(
    ({ flow, isHidden, attributes }) => flow !== EMPTY && !isHidden && !attributes,
  );
  const added = visible.filter(({ isInitial }) => !isInitial);
  // Slots have a fixed order, but properties that come and go are listed in the order in which they came.
  const needsTable = object.mayBeSparse || !isEmpty(object.extra.flow) || (object.isEnumerated && added.length > 1);
  const isMixed =
    (object.isUnordered && (needsTable || added.length > 0)) ||
    (needsTable && visible.some(({ name }) => isIndexName(name)));
  // A symbol that is made at run time may stand for many keys.
  const underMadeSymbols = visible.filter(({ name }) => world.symbols.has(name));
  const isDictionary = object.isEnumerated && (object.hasDeletions || isMixed);
  return new Set([...(isDictionary ? visible : needsTable ? added : []), ...underMadeSymbols]);
}

/**
 * A dynamic object has tagged slots for the properties that it is expected to get, and a table for all others. One
 * that is kept under a symbol made at run time may stand for many keys.
 */
function addDynamicSlots(world: World, layout: Layout): void {
  for (const { name, isHidden, isExpected, attributes } of layout.example.fields.values()) {
    if (isHidden) continue;
    const hasSlot = (isExpected || attributes !== 0) && !isIndexName(name) && !world.symbols.has(name);
    layout.places.set(name, hasSlot ? addSlot(layout, name, "value", true, true, attributes) : { kind: "overflow" });
  }
}

/** The fields that the members of a family share come first, so that they are at the same offsets in all. */
function fieldsInOrder({ fields, family, isDynamic }: HeapObject): Field[] {
  if (!family || family.isSealed) return [...fields.values()];
  const shared = [...family.representative.fields.values()].filter(({ isHidden }) => isHidden);
  return [...new Set([...shared, ...fields.values()])].filter(({ isHidden }) => isHidden || !isDynamic);
}

/**
 * Where nothing can see their order, objects with the same fields take the order of the first of them. An access that
 * reaches several then finds one offset. `orders` has those so far.
 */
function inCommonOrder(world: World, object: HeapObject, orders: Map<string, string[]>): Field[] {
  const fields = fieldsInOrder(object).filter(({ isInitial, flow }) => isInitial || flow !== EMPTY);
  const { isReflected, isEnumerated, family } = object;
  if (isReflected || isEnumerated || family || world.program.settings.debug) return fields;
  const names = fields.map(({ name }) => name);
  const order = memoize(orders, JSON.stringify(names.toSorted()), () => names);
  return order.map((name) => object.fields.get(name) as Field);
}

function layOut(world: World, object: HeapObject, storage: SharedStorage, orders: Map<string, string[]>): Layout {
  const size: ByWord = [...PREFIXES[object.elements ? "array" : object.isView ? "view" : "plain"]];
  const layout: Layout = {
    type: 0,
    example: object,
    objects: [],
    places: new Map(),
    slots: [],
    overflow: undefined,
    elements: undefined,
    size,
  };
  if (object.elements) {
    const flow = storage.flowOf(object.elements);
    layout.elements = {
      rep: storageOf(flow, may(flow, HOLE)),
      hasHoles: may(flow, HOLE),
      mayBeSparse: object.mayBeSparse,
    };
  }
  const inOverflow = object.isDynamic ? new Set() : fieldsInOverflow(world, object);
  // Coming first, it is at one offset in all the objects that a lookup by name may reach.
  const recordsDeletions = object.hasDeletions && object.listedMembers.size > 0;
  const hasTable = object.mayBeSparse || inOverflow.size > 0 || !isEmpty(object.extra.flow) || recordsDeletions;
  // The members of a family of primitives agree on their fields, but not on having a table.
  const isTableLast = object.family !== undefined && !object.isDynamic;
  if (hasTable && !isTableLast) layout.overflow = addSlot(layout, "overflow", "ref");
  const placeOf = (field: Field): Place => {
    const flow = storage.flowOf(field);
    const isListed = object.isReflected && !field.isHidden;
    const isOptional = !field.isInitial || mayBeDeleted(object, field);
    const isFollowed = object.family !== undefined && field.name === PROTOTYPE;
    if (inOverflow.has(field)) return { kind: "overflow" };
    const isShown = isListed || (world.program.settings.debug && !field.isHidden);
    if (field.flow === EMPTY || (!isUsed(world, field) && !isShown && !isFollowed)) return { kind: "nowhere" };
    if (field.isHidden && !isOptional && isSingleton(flow)) return { kind: "constant", flow };
    // C reads a prototype as a reference. Its flow may have numbers too, but those are refused before the store.
    const rep = field.name === PROTOTYPE ? "ref" : storageOf(flow, isOptional);
    return addSlot(layout, field.name, rep, isOptional, isListed, field.attributes);
  };
  for (const field of inCommonOrder(world, object, orders)) layout.places.set(field.name, placeOf(field));
  if (hasTable && isTableLast) layout.overflow = addSlot(layout, "overflow", "ref");
  if (object.isDynamic) addDynamicSlots(world, layout);
  return layout;
}

/** Orders the families, so that each sort of object that code asks about is one range of types. */
function rankOf({ isCallable, elements, isView, isDynamic, isAccessor }: HeapObject): number {
  return [isCallable, elements !== undefined, isView, isDynamic, !isAccessor, true].indexOf(true);
}

export class Layouts {
  /** In the order of their type numbers. */
  readonly all: Layout[];
  /** The typed arrays that are little-endian on every machine. */
  readonly littleEndian: Set<HeapObject>;
  private readonly byObject: Layout[];
  private readonly lastTypes = new Map<Family, number>();
  private readonly typesOfLists = new WeakMap<readonly HeapObject[], number[]>();
  private readonly classNumbers = new Map<Class, number>();

  constructor(world: World) {
    const storage = new SharedStorage(world);
    const distinct = new Map<string, Layout>();
    const orders = new Map<string, string[]>();
    spreadEnumeration(world.objects);
    spreadSparseness(world.objects);
    this.littleEndian = littleEndianViews(world.objects);
    this.byObject = world.objects.map((object) => {
      const layout = layOut(world, object, storage, orders);
      const { family, isRepresentative } = object;
      const place = family ? `any ${rankOf(family.representative)} ${family.representative.id + 1e7} ` : "";
      const shared = memoize(distinct, place + (isRepresentative ? "" : this.keyOf(layout)), () => layout);
      shared.objects.push(object);
      return shared;
    });
    // In this order, the types that a test asks about tend to form one range.
    this.all = [...distinct.keys()].sort().map((key) => distinct.get(key) as Layout);
    this.all.forEach((layout, position) => {
      layout.type = FIRST_PROGRAM_TYPE + position;
      if (layout.example.family) this.lastTypes.set(layout.example.family, layout.type);
    });
  }

  of(object: HeapObject): Layout {
    return this.byObject[object.id];
  }

  /** An object's type. For a representative: the first and the last of its family's, which lie together. */
  typesOf(object: HeapObject): number[] {
    const { type } = this.of(object);
    return object.isRepresentative ? [type, this.lastTypes.get(object.family as Family) as number] : [type];
  }

  typesIn(objects: readonly HeapObject[]): number[] {
    return memoize(this.typesOfLists, objects, () => [...new Set(objects.flatMap((object) => this.typesOf(object)))]);
  }

  private lineage(irClass: Class | undefined): string {
    if (!irClass) return "";
    return `${this.lineage(irClass.base)}/${memoize(this.classNumbers, irClass, () => this.classNumbers.size + 1000)}`;
  }

  /** Objects may share a type only if every operation takes the same route on them. */
  private keyOf({ example, elements, places, overflow }: Layout): string {
    if (example.isCallable) return `callable ${example.id + 1e6}`;
    const { isStatic, isDescribed, holdsAccessors, symbolName, hasDeletions, deletesAny, fields, extra } = example;
    const describe = (place: Place): unknown => {
      if (place.kind !== "constant")
        return place.kind === "slot" ? [place.rep, place.isOptional, place.isListed] : place.kind;
      return place.flow.strings[0] ?? [describeFlow(place.flow)];
    };
    const describeField = ([name, place]: [string, Place]): unknown => {
      const field = fields.get(name) as Field;
      return [name, describe(place), field.attributes, field.isInitial && !mayBeDeleted(example, field)];
    };
    const isUnusual = isDescribed || holdsAccessors || (hasDeletions && example.listedMembers.size > 0);
    const isUnique = isStatic || symbolName !== undefined || (isUnusual && !example.isDynamic);
    const prototypes = fields.get(PROTOTYPE)?.flow ?? EMPTY;
    const traits = [
      prototypes.kinds,
      prototypes.objects.map(({ id }) => id),
      isEmpty(extra.flow),
      deletesAny,
      this.littleEndian.has(example),
    ];
    const shape = [
      elements,
      example.isReflected,
      overflow !== undefined,
      traits,
      [...places]
        .filter(([name, { kind }]) => !example.isDynamic || kind !== "overflow" || fields.get(name)?.isInitial)
        .map(describeField),
    ];
    return `${example.kind}${this.lineage(example.class)} ${isUnique ? example.id : JSON.stringify(shape)}`;
  }
}
