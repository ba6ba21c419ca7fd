// The questions that the library asks before it takes a short cut. Each is answered by an object's type number, so the
// general code that the other answer leads to is linked only if such an object can arrive.
import type { Trait } from "../../ir/ir.ts";
import { wellKnownSymbol } from "../../ir/names.ts";
import { QUIET } from "../../lib/constants.ts";
import { hasUnusualElements, isIndexed } from "./elements.ts";
import type { Family } from "./families.ts";
import type { HeapObject } from "./heap.ts";
import { lookUp } from "./lookup.ts";
import { hasFixedSuper, isConstructor, membersOf } from "./members.ts";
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
      (!(holder.class ?? holder.declaration)?.site.source.isLibrary &&
        (holder === object || holder.kind !== "literal")),
  );
}

const TRAITS: Record<Trait, (world: World, object: HeapObject) => boolean> = {
  isObject: (_world, object) => !object.class?.primitive,
  isArray: ({ program: { classes } }, { elements, class: irClass, kind, declaration }) =>
    elements !== undefined || irClass === classes.arrayProxy || (kind === "prototype" && declaration === classes.array),
  isIrregular,
  isReparented,
  inheritsKeys: (world, object) => [...ancestorsOf(world, object)].some((each) => hasEnumerableKeys(world, each)),
  iteratesByIndex,
  isOrdinaryArray: (world, object) => object.elements !== undefined && !hasUnusualElements(world, object),
  isPlainArray: (world, object) => object.elements !== undefined && iteratesByIndex(world, object),
  isSubclassed,
  isAltered,
  mayBeModule: (_world, { kind, declaration, isRepresentative }) =>
    kind === "namespace" && (isRepresentative || declaration?.sort === "bareNamespace"),
  isConstructor: (_world, object) => isConstructor(object),
  hasFixedSuper: (_world, object) => hasFixedSuper(object),
};

/** What the object's family gives if nothing unusual was done to it, and what must be taken otherwise. */
function dynamicAnswers(world: World, object: HeapObject, trait: Trait): [usual: boolean, cautious: boolean] {
  const { representative, members } = object.family as Family;
  const { class: brand } = representative;
  const isBuiltIn = (name: string): boolean => {
    if (!brand?.site.source.isLibrary) return false;
    const route = lookUp(world, world.statics.prototypeOf(brand), { name });
    const found = route.kind === "method" ? route.function : route.kind === "known" && soleObject(route.flow);
    return !!found && found.site.source.isLibrary;
  };
  const isIndexedBy = (isFit: boolean): boolean => isFit && isBuiltIn(wellKnownSymbol("iterator"));
  switch (trait) {
    case "isObject":
    case "isArray":
    case "mayBeModule":
      return [TRAITS[trait](world, object), TRAITS[trait](world, object)];
    case "isConstructor":
    case "hasFixedSuper":
      return [TRAITS[trait](world, members[0]), TRAITS[trait](world, members[0])];
    case "isIrregular":
      return [(!brand && representative.kind !== "literal") || membersOf(representative).size > 0, true];
    case "isReparented":
      return [true, true];
    case "isAltered":
      return [!brand?.site.source.isLibrary || isAltered(world, world.statics.prototypeOf(brand)), true];
    case "inheritsKeys": {
      const base = world.statics.prototypeOf(world.program.classes.object);
      return [representative.kind !== "literal" || hasEnumerableKeys(world, base), true];
    }
    case "iteratesByIndex":
      world.read(object.shape);
      return [isIndexedBy(object.isView ? !object.mayShrink : isIndexed(object)), false];
    case "isOrdinaryArray":
      return [object.elements !== undefined, object.elements !== undefined && !world.dynamic.describesElements()];
    case "isPlainArray":
      return [isIndexedBy(object.elements !== undefined), false];
    case "isSubclassed":
      return [!isBuiltIn("constructor"), true];
  }
}

/** Undefined if only the run can tell. `usualAnswer` then holds for an object that nothing unusual was done to. */
export function hasTrait(world: World, object: HeapObject, trait: Trait): boolean | undefined {
  const answer = object.isDynamic ? undefined : TRAITS[trait](world, object);
  if (!object.isDynamic) return answer;
  const [usual, cautious] = dynamicAnswers(world, object, trait);
  return usual === cautious ? usual : undefined;
}

export function usualAnswer(world: World, object: HeapObject, trait: Trait): boolean {
  return dynamicAnswers(world, object, trait)[0];
}
