// The properties that an object has by declaration: a prototype's methods, a class's statics, a function's name. They
// take no room and cost nothing until they are used. What a program stores under the same name hides them.
import { type Class, findMember, type Member, type MemberTable, type StaticValue } from "../../ir/ir.ts";
import { isHiddenName, SORT, TEXT } from "../../ir/names.ts";
import { PERMANENT, QUIET, READ_ONLY } from "../../lib/constants.ts";
import { memoize } from "../../memoize.ts";
import type { HeapObject } from "./heap.ts";

type Members = ReadonlyMap<string, Member>;

const NONE: Members = new Map();
const byClass = new WeakMap<Class, Members>();
const byObject = new WeakMap<HeapObject, Members>();

const constant = (value: string | number): Member => ({ value: { op: "const", value }, attributes: READ_ONLY | QUIET });

/** The nearest base that has a place on the prototype chain. */
export function visibleBase({ base }: Class): Class | undefined {
  return base?.isAbstract ? visibleBase(base) : base;
}

function ownTable(irClass: Class, table: MemberTable): [string, Member][] {
  const inherits = irClass.base && (irClass.base.isAbstract || table === "instanceMembers");
  const own = [...irClass[table]].filter(([name]) => !isHiddenName(name));
  return inherits ? [...ownTable(irClass.base as Class, table), ...own] : own;
}

function collect({ kind, name, declaration, function: irFunction, site }: HeapObject): [string, Member][] {
  const signature = (arity = 0): [string, Member][] => [
    ["length", constant(arity)],
    ["name", constant(name)],
  ];
  if (!declaration) return irFunction ? signature(irFunction.arity) : [];
  if (kind === "namespace") return ownTable(declaration, "statics");
  const value: StaticValue = { op: kind === "class" ? "prototypeValue" : "classValue", class: declaration };
  if (kind === "prototype") {
    const own: [string, Member][] = declaration.isAnonymous ? [] : [["constructor", { value, attributes: QUIET }]];
    return [...(irFunction ? signature() : []), ...own, ...ownTable(declaration, "members")];
  }
  const prototype = { value, attributes: READ_ONLY | QUIET | PERMANENT, needsName: site.source.isLibrary };
  return [...signature(declaration.initializer.arity), ["prototype", prototype], ...ownTable(declaration, "statics")];
}

/** An object's own declared properties, in the order of their keys. */
export function membersOf(object: HeapObject): Members {
  const irClass = object.class;
  if (irClass) return memoize(byClass, irClass, () => new Map(ownTable(irClass, "instanceMembers")));
  return object.kind === "literal" ? NONE : memoize(byObject, object, () => new Map(collect(object)));
}

/** Undefined for the library's. */
export function sourceOfFunction({ declaration, function: code }: HeapObject): string | undefined {
  return (code ?? declaration?.initializer)?.text?.();
}

/** A representative has no text, and says only what sort of code it has. */
export function describeFunction(object: HeapObject, slot: string): string {
  const { name, declaration, function: irFunction, family } = object;
  if (family?.representative === object)
    return slot === SORT ? (family.sort as string) : family.isSealed ? "native" : "compiled";
  if (slot === SORT) return (irFunction ?? declaration?.initializer)?.sort ?? "Function";
  return sourceOfFunction(object) ?? `function ${name}() { [native code] }`;
}

/** A private or internal member. It belongs to the class that made the object, and not to a prototype. */
export function hiddenMember(object: HeapObject, name: string): Member | undefined {
  if (object.class) return findMember(object.class, "members", name);
  if (name === SORT || name === TEXT) return object.isCallable ? constant(describeFunction(object, name)) : undefined;
  return object.kind === "class" ? object.declaration?.statics.get(name) : undefined;
}

export function isBuiltIn({ isStatic, site, declaration }: HeapObject): boolean {
  return isStatic && site.source.isLibrary && !declaration?.isExtensible;
}

export const isConstructor = ({ kind, function: code }: HeapObject): boolean =>
  kind === "class" || code?.factory !== undefined;

/** Whether it is a class of the user's whose `super()` goes straight to the declared base, without a look-up. */
export const hasFixedSuper = ({ kind, declaration, site }: HeapObject): boolean =>
  kind === "class" && declaration?.base !== undefined && !site.source.isLibrary;
