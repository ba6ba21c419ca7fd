// The questions that the library asks before it takes a short cut. Each is answered by an object's type number, so the
// general code that the other answer leads to is linked only if such an object can arrive.
import type { Trait } from "../../ir/ir.ts";
import { wellKnownSymbol } from "../../ir/names.ts";
import { QUIET } from "../../lib/core/model/attributes.ts";
import { isIndexed } from "./elements.ts";
import type { HeapObject } from "./heap.ts";
import { lookUp } from "./lookup.ts";
import { membersOf } from "./members.ts";
import { ancestorsOf, impliedPrototype, prototypesOf, soleObject } from "./prototypes.ts";
import { storesKeys } from "./storage.ts";
import type { World } from "./world.ts";

/** Whether its enumerable properties may be other than the plain values that it stores. */
function isIrregular(world: World, object: HeapObject): boolean {
  world.read(object.shape);
  if (object.isDescribed || object.holdsAccessors) return true;
  const members = [...membersOf(object).values()];
  if (members.length === 0) return false;
  return (
    members.some(({ attributes }) => !(attributes & QUIET)) ||
    storesKeys(world, object, ({ attributes }) => !attributes)
  );
}

function hasEnumerableKeys(world: World, object: HeapObject): boolean {
  return isIrregular(world, object) || isIndexed(object) || storesKeys(world, object, ({ attributes }) => !attributes);
}

function isReparented(world: World, object: HeapObject): boolean {
  const implied = impliedPrototype(world, object);
  return implied === null || soleObject(prototypesOf(world, object)) !== implied;
}

function iteratesByIndex(world: World, object: HeapObject): boolean {
  if (!isIndexed(object)) return false;
  world.read(object.shape);
  // Its iterator throws once its buffer is gone.
  if (object.isView && object.mayShrink) return false;
  const route = lookUp(world, object, { name: wellKnownSymbol("iterator") });
  return route.kind === "method" && route.function.site.source.isLibrary && !object.describesElements;
}

/** Whether its `constructor` may be other than the built-in one. */
function isSubclassed(world: World, object: HeapObject): boolean {
  const route = lookUp(world, object, { name: "constructor" });
  return route.kind !== "known" || !soleObject(route.flow)?.site.source.isLibrary;
}

/** Whether any of a built-in's members, as the object sees them, may be other than the library declared. */
function isAltered(world: World, object: HeapObject): boolean {
  const { classes } = world.program;
  const isRoot = ({ declaration }: HeapObject): boolean =>
    declaration === classes.object || declaration === classes.function;
  const chain = [object, ...ancestorsOf(world, object)].filter((holder) => !isRoot(holder));
  const isDeclared = (name: string): boolean => chain.some((holder) => membersOf(holder).has(name));
  return chain.some(
    (holder) =>
      storesKeys(world, holder, ({ name }) => isDeclared(name)) ||
      holder.isDescribed ||
      holder.hasDeletions ||
      holder.mayBeFrozen ||
      !(holder.class ?? holder.declaration)?.site.source.isLibrary,
  );
}

export const TRAITS: Record<Trait, (world: World, object: HeapObject) => boolean> = {
  isObject: (_world, object) => !object.class?.primitive,
  isIrregular,
  isReparented,
  inheritsKeys: (world, object) => [...ancestorsOf(world, object)].some((each) => hasEnumerableKeys(world, each)),
  iteratesByIndex,
  isPlainArray: (world, object) => object.elements !== undefined && iteratesByIndex(world, object),
  isSubclassed,
  isAltered,
  isConstructor: (_world, { kind, function: code }) => kind === "class" || code?.factory !== undefined,
};
