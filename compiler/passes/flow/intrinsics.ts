// Flows through the operations of compiler/lib/intrinsics.ts, and through C functions.

import type { NativeType } from "../../ir/ir.ts";
import { isSymbolName } from "../../ir/names.ts";
import { memoize } from "../../memoize.ts";
import { copyProperties, enumerableValues, hasDynamic, mayInterceptCopy, storedFields } from "./copying.ts";
import { elementsOf, hasUnusualElements, isIndexed, mayLoseKeys, resize, storeElements } from "./elements.ts";
import {
  ANY_BIGINT,
  ANY_BOOLEAN,
  ANY_NUMBER,
  ANY_STRING,
  ANY_TEXT,
  BIGINT,
  BOXED,
  EMPTY,
  FALSE,
  type Flow,
  HANDLE,
  HOLE,
  INT32,
  isEmpty,
  isWide,
  join,
  joinAll,
  LENGTH,
  may,
  OBJECT,
  ofConstant,
  ofKinds,
  ofObjects,
  ofRange,
  only,
  STRING,
  TRUE,
  UNDEFINED,
  VOID,
  without,
} from "./flow.ts";
import { type HeapObject, Pool } from "./heap.ts";
import { hasIndex, mayBeIndex } from "./keyed.ts";
import { membersOf } from "./members.ts";
import { flowOfName, lengthOf } from "./properties.ts";
import { type Receiver, receiversOf } from "./receivers.ts";
import { searchMembers } from "./search.ts";
import { mayBeSparse } from "./sparse.ts";
import { canName, markFields, raise, storedUnder, wakeFields } from "./storage.ts";
import type { World } from "./world.ts";

export const NATIVE_RESULTS: Partial<Record<NativeType, Flow>> = {
  int: INT32,
  length: ofRange(0, 2 ** 31 - 1),
  double: ANY_NUMBER,
  boolean: ANY_BOOLEAN,
  string: ANY_TEXT,
  optionalString: ofKinds(ANY_STRING | UNDEFINED),
  cstring: ANY_TEXT,
  bigint: ANY_BIGINT,
  optionalBigInt: ofKinds(BIGINT | UNDEFINED),
  handle: ofKinds(HANDLE),
  optionalHandle: ofKinds(HANDLE | UNDEFINED),
  value: ofKinds(BOXED),
  void: VOID,
  never: EMPTY,
};

function rememberedPools(holders: Flow, slot: Flow): Pool[] {
  return holders.objects.map((holder) => {
    holder.remembered ??= new Map();
    return memoize(holder.remembered, slot.strings[0], () => new Pool());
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

const symbolsAmong = (world: World, names: string[]): Flow =>
  joinAll(names.filter(isSymbolName).map((name) => flowOfName(world, name)));

const dynamicSymbols = (world: World): Flow =>
  ofObjects(world.dynamic.values().objects.filter(({ symbolName }) => symbolName));

function storedSymbols(world: World, object: HeapObject): Flow {
  if (object.isDynamic) return dynamicSymbols(world);
  return symbolsAmong(
    world,
    storedFields(world, object).map(([{ name }]) => name),
  );
}

/** The keys of a literal that no computed key adds to are the program's own literals, so each keeps its own values. */
function listedKey(world: World, source: Flow, key: Flow): Flow {
  const isClosed = (object: HeapObject): boolean => {
    world.read(object.shape);
    return object.kind === "literal" && !object.isDynamic && !object.elements && isEmpty(world.read(object.extra));
  };
  if (may(source, STRING) || !source.objects.every(isClosed)) return key;
  const names = source.objects.flatMap((object) => storedFields(world, object).map(([{ name }]) => name));
  return joinAll([only(key, OBJECT), ...names.filter((name) => !isSymbolName(name)).map(ofConstant)]);
}

function declaredKeys(world: World, object: HeapObject): Flow {
  if (object.isDynamic) return dynamicSymbols(world);
  const symbols = symbolsAmong(world, [...membersOf(object).keys()]);
  searchMembers(world, object, join(ANY_TEXT, symbols));
  return symbols;
}

function describe(world: World, receivers: Flow, key: Flow): Flow {
  if (isWide(key)) world.dynamic.release(receivers);
  for (const object of receivers.objects) {
    if (!object.isDynamic) markFields(world, object, key, "describe");
    if (!isIndexed(object) || !(mayBeIndex(key) || canName(key, "length"))) continue;
    if (object.isDynamic) world.dynamic.describeElements();
    else raise(world, object, "describesElements");
  }
  return VOID;
}

function freeze(world: World, { objects }: Flow): Flow {
  for (const object of objects.filter(({ mayBeFrozen }) => !mayBeFrozen)) {
    raise(world, object, "mayBeFrozen");
    wakeFields(world, object);
  }
  return VOID;
}

const KEY_OR_NONE = ofKinds(ANY_STRING | UNDEFINED);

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
  copyElements: (world, target, _at, source) => {
    if (source.objects.some((array) => mayBeSparse(world, array)))
      for (const array of target.objects) if (array.elements) raise(world, array, "mayBeSparse");
    return storing(world, resizing(world, target, "mayGrow"), elementsOf(world, source.objects));
  },
  nextElement: (world, { objects }, index) =>
    objects.some((array) => array.isDynamic || mayBeSparse(world, array)) ? join(index, LENGTH) : index,
  codeUnit: () => ofRange(0, 0xffff),
  contains: (_world, text, part) =>
    possibility(
      ((text.kinds | part.kinds) & ANY_STRING) !== 0 ||
        text.strings.some((whole) => part.strings.some((piece) => whole.includes(piece))),
    ),
  stringOfUnit: () => ANY_TEXT,
  stringOfPoint: () => ANY_TEXT,
  remember: (world, holder, slot, value) => {
    for (const pool of rememberedPools(holder, slot)) world.write(pool, value);
    return ofKinds(BOXED);
  },
  recall: (world, holder, slot) => joinAll(rememberedPools(holder, slot).map((pool) => world.read(pool))),
  propertyCount: (_world, object) => mark(object, ENUMERATED, LENGTH),
  propertyKey: (_world, object) => mark(object, ENUMERATED, KEY_OR_NONE),
  propertyValue: (world, { objects }) => joinAll(objects.map((object) => enumerableValues(world, object))),
  enumerableKey: (world, object) =>
    joinAll([mark(object, ENUMERATED, KEY_OR_NONE), ...object.objects.map((each) => storedSymbols(world, each))]),
  storedKey: (world, object) => {
    for (const each of object.objects) storedUnder(world, each, ANY_TEXT);
    return RULES.enumerableKey(world, object);
  },
  listedKey,
  declaredKey: (world, { objects }) => joinAll([KEY_OR_NONE, ...objects.map((object) => declaredKeys(world, object))]),
  givenAttributes: (world, object, key) => {
    const dynamic: Receiver[] = [];
    hasIndex(world, object, key, "own", dynamic);
    world.dynamic.mentionAll(dynamic.length > 0 ? key : EMPTY);
    if (isWide(key)) world.dynamic.release(object);
    return ofRange(-1, 15);
  },
  describe,
  holdOnlyStrings: (_world, object) => mark(object, { holdsOnlyStrings: true }, VOID),
  lengthOf: (world, { objects }) => joinAll(objects.map((object) => lengthOf(world, object))),
  release: (world, value) => {
    world.dynamic.release(value);
    return ofKinds(BOXED);
  },
  addProxy: (world, proxy) => {
    world.dynamic.release(proxy);
    world.write(world.dynamic.proxies, ANY_BOOLEAN);
    return VOID;
  },
  mayHaveProxies: (world) => possibility(world.dynamic.mayHaveProxies()),
  anyValue: (world) => world.dynamic.values(),
  anyHeldValue: (world) => world.dynamic.heldValues(),
  writePrimitives: () => LENGTH,
  copyProperties: (world, target, source) => {
    copyProperties(world, target, source);
    return VOID;
  },
  mayIntercept: (world, targets, sources) =>
    possibility(
      hasDynamic(sources) ||
        hasDynamic(targets) ||
        targets.objects.some((target) => sources.objects.some((source) => mayInterceptCopy(world, target, source))),
    ),
  mayLoseKeys: (world, { objects }) => possibility(objects.some((object) => mayLoseKeys(world, object))),
  mayBeTrue: (_world, flag) => possibility((flag.kinds & TRUE) !== 0),
  changesLength: (world, view) => storing(world, resizing(world, view, "mayShrink"), EMPTY),
  typeName: (_world, object) => mark(object, { isReflected: true }, ANY_TEXT),
  packedSources: () => ANY_TEXT,
  showLifetimes: (world) => {
    world.showsLifetimes = true;
    return VOID;
  },
  freeze,
  isFrozen: () => ANY_BOOLEAN,
};

/** The first arguments that an intrinsic on elements leaves to its fallback. */
export function foreignReceivers(world: World, first: Flow): Receiver[] {
  return receiversOf(first).filter(
    (receiver) => typeof receiver === "number" || !isIndexed(receiver) || hasUnusualElements(world, receiver),
  );
}

export function evaluateIntrinsic(world: World, name: string, args: Flow[]): Flow {
  return RULES[name](world, ...args);
}
