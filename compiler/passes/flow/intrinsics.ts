// Flows through the operations of compiler/lib/intrinsics.ts, and through C functions.
import type { NativeType } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";
import {
  copyProperties,
  elementsOf,
  mayLoseKeys,
  mayNameMember,
  propertiesOf,
  resize,
  storeElements,
} from "./elements.ts";
import {
  ANY_BOOLEAN,
  ANY_NUMBER,
  ANY_STRING,
  ANY_TEXT,
  BOXED,
  EMPTY,
  FALSE,
  type Flow,
  HANDLE,
  HOLE,
  INT32,
  isEmpty,
  joinAll,
  LENGTH,
  ofKinds,
  ofRange,
  UNDEFINED,
  VOID,
  without,
} from "./flow.ts";
import { Cell, type HeapObject } from "./heap.ts";
import type { World } from "./world.ts";

export const NATIVE_RESULTS: Partial<Record<NativeType, Flow>> = {
  int: INT32,
  length: ofRange(0, 2 ** 31 - 1),
  double: ANY_NUMBER,
  boolean: ANY_BOOLEAN,
  string: ANY_TEXT,
  optionalString: ofKinds(ANY_STRING | UNDEFINED),
  cstring: ANY_TEXT,
  handle: ofKinds(HANDLE),
  optionalHandle: ofKinds(HANDLE | UNDEFINED),
  value: ofKinds(BOXED),
  void: VOID,
  never: EMPTY,
};

function rememberedCells(holders: Flow, slot: Flow): Cell[] {
  return holders.objects.map((holder) => {
    holder.remembered ??= new Map();
    return memoize(holder.remembered, slot.strings[0], () => new Cell());
  });
}

function mark({ objects }: Flow, flags: Partial<HeapObject>, result: Flow): Flow {
  for (const object of objects) Object.assign(object, flags);
  return result;
}

function storing(world: World, arrays: Flow, value: Flow): Flow {
  storeElements(world, arrays.objects, value);
  return VOID;
}

function resizing(world: World, arrays: Flow, change: "mayGrow" | "mayShrink"): Flow {
  resize(world, arrays.objects, change);
  return arrays;
}

const possibility = (isPossible: boolean): Flow => (isPossible ? ANY_BOOLEAN : ofKinds(FALSE));

const ENUMERATED = { isReflected: true, isEnumerated: true };

const RULES: Record<string, (world: World, ...args: Flow[]) => Flow> = {
  hasElement: (world, array) =>
    isEmpty(without(elementsOf(world, array.objects), HOLE)) ? ofKinds(FALSE) : ANY_BOOLEAN,
  elementAt: (world, array) => without(elementsOf(world, array.objects), HOLE),
  setElement: (world, array, _index, value) => storing(world, array, value),
  pushElement: (world, array, value) => storing(world, resizing(world, array, "mayGrow"), value),
  truncate: (world, array) => storing(world, resizing(world, array, "mayShrink"), EMPTY),
  takeReserved: () => VOID,
  dropFirst: (world, array) => storing(world, resizing(world, array, "mayShrink"), EMPTY),
  reserve: (world, array) => storing(world, resizing(world, array, "mayGrow"), EMPTY),
  copyElements: (world, target, _at, source) =>
    storing(world, resizing(world, target, "mayGrow"), elementsOf(world, source.objects)),
  codeUnit: () => ofRange(0, 0xffff),
  contains: () => ANY_BOOLEAN,
  stringOfUnit: () => ANY_TEXT,
  stringOfPoint: () => ANY_TEXT,
  remember: (world, holder, slot, value) => {
    for (const cell of rememberedCells(holder, slot)) world.write(cell, value);
    return ofKinds(BOXED);
  },
  recall: (world, holder, slot) => joinAll(rememberedCells(holder, slot).map((cell) => world.read(cell))),
  propertyCount: (_world, object) => mark(object, ENUMERATED, LENGTH),
  propertyKey: (_world, object) => mark(object, ENUMERATED, ofKinds(ANY_STRING | UNDEFINED)),
  propertyValue: (world, { objects }) => joinAll(objects.map((object) => propertiesOf(world, object, ANY_TEXT))),
  writePrimitives: () => LENGTH,
  hasOwn: (_world, object) => mark(object, { isReflected: true }, ANY_BOOLEAN),
  copyProperties: (world, target, source) => {
    copyProperties(world, target, source);
    return VOID;
  },
  mayNameMember: (world, targets, sources) =>
    possibility(
      targets.objects.some((target) => sources.objects.some((source) => mayNameMember(world, target, source))),
    ),
  mayLoseKeys: (world, { objects }) => possibility(objects.some((object) => mayLoseKeys(world, object))),
  typeName: (_world, object) => mark(object, { isReflected: true }, ANY_TEXT),
  freeze: (_world, object) => mark(object, { mayBeFrozen: true }, VOID),
  isFrozen: () => ANY_BOOLEAN,
};

export function evaluateIntrinsic(world: World, name: string, args: Flow[]): Flow {
  return RULES[name](world, ...args);
}
