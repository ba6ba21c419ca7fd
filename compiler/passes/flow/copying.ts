// Listing and copying the enumerable properties of objects that store them as plain values.

import { isVaried } from "./delegates.ts";
import { elementsOf } from "./elements.ts";
import {
  ANY_TEXT,
  EMPTY,
  type Flow,
  HOLE,
  isEmpty,
  join,
  joinAll,
  keepObjects,
  may,
  STRING,
  UNDEFINED,
  without,
} from "./flow.ts";
import type { Field, HeapObject } from "./heap.ts";
import { evaluateIntrinsic } from "./intrinsics.ts";
import { mayInterceptKey, refusesKey, storeIndex } from "./keyed.ts";
import { flowOfName } from "./properties.ts";
import { mayBeSparse } from "./sparse.ts";
import { mayBeAccessor, ownField, writeField } from "./storage.ts";
import { planStore } from "./stores.ts";
import type { World } from "./world.ts";

/** An object that holds accessors takes the general case, though it may be seen here before that is known. */
const plainValues = (flow: Flow): Flow =>
  mayBeAccessor(flow) ? keepObjects(flow, ({ isAccessor }) => !isAccessor) : flow;

/** The fields that a key can reach and that hold something, with their values. */
export function storedFields(world: World, object: HeapObject): [Field, Flow][] {
  object.isReflected = true;
  world.read(object.shape);
  const visible = [...object.fields.values()].filter(({ isHidden }) => !isHidden);
  return visible.map((field): [Field, Flow] => [field, world.read(field)]).filter(([, value]) => value !== EMPTY);
}

function enumerableFields(world: World, object: HeapObject): [Field, Flow][] {
  return storedFields(world, object).filter(([{ attributes }]) => attributes === 0);
}

export function enumerableValues(world: World, object: HeapObject): Flow {
  if (object.isDynamic) return world.dynamic.values();
  const underOddKeys = mayBeSparse(world, object) ? without(elementsOf(world, [object]), HOLE) : EMPTY;
  return plainValues(
    joinAll([world.read(object.extra), underOddKeys, ...enumerableFields(world, object).map(([, value]) => value)]),
  );
}

/** The values of a source that are not under names that the analysis knows. */
function unnamedValues(world: World, source: HeapObject): Flow {
  return plainValues(join(world.read(source.extra), without(elementsOf(world, [source]), HOLE)));
}

/** The target would get every name of every source, and pass them all on. It becomes a dictionary instead. */
function copyFromMany(world: World, target: HeapObject, sources: Flow): void {
  const [keys, ...values] = ["enumerableKey", "propertyValue", "elementAt"].map((name) =>
    evaluateIntrinsic(world, name, [sources]),
  );
  storeIndex(world, target, without(keys, UNDEFINED), plainValues(joinAll(values)));
}

export const hasDynamic = ({ objects }: Flow): boolean => objects.some(({ isDynamic }) => isDynamic);

export function copyProperties(world: World, targets: Flow, sources: Flow): void {
  if (hasDynamic(targets) || hasDynamic(sources)) {
    world.dynamic.release(join(targets, sources));
    return;
  }
  for (const target of targets.objects) {
    target.isReflected = true;
    if (may(sources, STRING)) storeIndex(world, target, ANY_TEXT, ANY_TEXT);
    if (isVaried(world, sources)) {
      copyFromMany(world, target, sources);
      continue;
    }
    for (const source of sources.objects) {
      target.copiedFrom ??= new Set();
      target.copiedFrom.add(source);
      for (const [{ name }, value] of enumerableFields(world, source)) {
        if (target.elements) storeIndex(world, target, flowOfName(world, name), plainValues(value));
        else writeField(world, target, ownField(world, target, name), plainValues(value));
      }
      const unnamed = unnamedValues(world, source);
      if (!isEmpty(unnamed)) storeIndex(world, target, ANY_TEXT, unnamed);
    }
  }
}

/** Whether assigning a source's properties to a target may be more than storing them. */
export function mayInterceptCopy(world: World, target: HeapObject, source: HeapObject): boolean {
  const isIntercepted = ([{ name }]: [Field, Flow]): boolean => planStore(world, target, { name }).kind !== "field";
  if (enumerableFields(world, source).some(isIntercepted)) return true;
  if (isEmpty(unnamedValues(world, source))) return false;
  return refusesKey(target, ANY_TEXT) || mayInterceptKey(world, target, ANY_TEXT, "full");
}
