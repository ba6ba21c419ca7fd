// What the tags and the naming rules of the library add to one of its classes. docs/architecture.md lists them.
import { dirname, resolve } from "node:path";
import { ts } from "ts-morph";
import { type Class, type IrFunction, type Member, methodOf } from "../ir/ir.ts";
import { isSymbolName } from "../ir/names.ts";
import { PERMANENT, QUIET, READ_ONLY } from "../lib/constants.ts";
import { once } from "../memoize.ts";
import { type Bindings, classBehind, type Namespace } from "./bindings.ts";
import { heritageOf, isMethod, type Method } from "./class-syntax.ts";
import { membersOfModule } from "./namespaces.ts";
import { libraryFile, sourceOf } from "./sources.ts";
import { hasModifier, isStatic, Kind, libraryTag } from "./syntax.ts";

export function internalNames(node: ts.ClassLikeDeclaration, bindings: Bindings): string[] {
  if (!sourceOf(node).isLibrary) return [];
  const isInternal = (member: ts.ClassElement): boolean =>
    [node, member].some((part) => libraryTag(part, "internal") !== undefined) ||
    [Kind.PrivateKeyword, Kind.ProtectedKeyword].some((modifier) => hasModifier(member, modifier));
  const names = node.members.flatMap((member) =>
    member.name && isInternal(member) ? (bindings.keyOf(member.name) ?? []) : [],
  );
  return names.filter((name) => !isSymbolName(name));
}

function isAbstract(node: ts.ClassLikeDeclaration): boolean {
  const isUnnamed = hasModifier(node, Kind.AbstractKeyword) && libraryTag(node, "name") === undefined;
  return isUnnamed || libraryTag(node, "internal") !== undefined;
}

/** The bases that only lend their members, from the farthest that is branded on. */
function brandedBases(node: ts.ClassLikeDeclaration, bindings: Bindings): ts.ClassLikeDeclaration[] {
  const heritage = heritageOf(node);
  const base = heritage && bindings.modules.named(heritage);
  if (!base || !ts.isClassLike(base) || !isAbstract(base)) return [];
  const farther = brandedBases(base, bindings);
  return farther.length > 0 || libraryTag(base, "branded") !== undefined ? [...farther, base] : [];
}

/** A class gets functions of its own for these, so that the `has` of Map, say, does not accept a Set. */
export function borrowedMethods(irClass: Class, node: ts.ClassLikeDeclaration, bindings: Bindings): Method[] {
  if (!sourceOf(node).isLibrary || isAbstract(node)) return [];
  return brandedBases(node, bindings)
    .flatMap(({ members }) => members.filter(isMethod))
    .filter((method) => !isStatic(method) && !irClass.internals.has(bindings.keyOf(method.name) as string));
}

/** A library method `name$variant` is a faster form of `name`, and no property. */
export function attachVariants(table: Map<string, Member>): void {
  for (const [name, member] of table) {
    const [, plain, variant] = /^(.+)\$(\d+|inside)$/.exec(name) ?? [];
    const method = methodOf(table.get(plain));
    if (!method) continue;
    method.variants ??= new Map();
    method.variants.set(variant === "inside" ? variant : Number(variant), methodOf(member) as IrFunction);
    table.delete(name);
  }
}

/** A built-in such as `Array` has its statics in a module, which is read only if the class is used as a value. */
function addStaticsOfModule(irClass: Class, path: string, bindings: Bindings): void {
  const module = once(() => libraryFile(resolve(dirname(irClass.site.source.path), path)));
  const declared = irClass.statics;
  Object.defineProperty(irClass, "statics", {
    get: once(() => new Map([...membersOfModule(module(), bindings), ...declared])),
  });
  irClass.call = () => {
    const binding = (bindings.of(module()) as Namespace).member("call");
    return binding?.kind === "function" ? binding.function : undefined;
  };
}

/** Adds the members of a second class, except those that the class has already or inherits from a nearer base. */
function includeMembers(irClass: Class, tag: string, bindings: Bindings): void {
  const [path, name] = tag.split(" ");
  const file = libraryFile(resolve(dirname(irClass.site.source.path), path));
  const other = classBehind(bindings.of(bindings.modules.exported(file, name))) as Class;
  const nearer = irClass.base === other.base ? undefined : irClass.base;
  for (const [key, member] of other.members)
    if (!irClass.members.has(key) && !nearer?.members.has(key)) irClass.members.set(key, member);
}

export function addLibraryTraits(irClass: Class, node: ts.ClassLikeDeclaration, bindings: Bindings): void {
  const call = methodOf(irClass.statics.get("call"));
  irClass.statics.delete("call");
  irClass.call = () => call;
  irClass.isAbstract = isAbstract(node);
  irClass.isAnonymous = libraryTag(node, "anonymous") !== undefined;
  irClass.isTransparent = libraryTag(node, "name") !== undefined && irClass.name === irClass.base?.name;
  irClass.primitive = libraryTag(node, "primitive");
  if (libraryTag(node, "empty") !== undefined) {
    const attributes = QUIET | PERMANENT | (irClass.elements ? 0 : READ_ONLY);
    irClass.members.set("length", { value: { op: "const", value: 0 }, attributes });
  }
  const included = libraryTag(node, "includes");
  if (included !== undefined) includeMembers(irClass, included, bindings);
  const path = libraryTag(node, "statics");
  if (path !== undefined) addStaticsOfModule(irClass, path, bindings);
}
