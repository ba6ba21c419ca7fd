import type { ts } from "ts-morph";
import type { Class, ElementType, IrFunction, Member, MemberTable } from "../ir/ir.ts";
import { HIDDEN, isSymbolName, wellKnownSymbol } from "../ir/names.ts";
import { PERMANENT, POSES_AS_DATA, QUIET, READ_ONLY } from "../lib/constants.ts";
import { once } from "../memoize.ts";
import { type Bindings, classBehind } from "./bindings.ts";
import {
  callsSuperPlainly,
  heritageOf,
  isAtTopLevel,
  isAutoAccessor,
  isField,
  isMethod,
  type Method,
  returnsOther,
  roleOf,
} from "./class-syntax.ts";
import { earlyStaticFields, isOnPrototype, usesOfClass } from "./fields.ts";
import { addLibraryTraits, attachVariants, borrowedMethods, internalNames } from "./library-classes.ts";
import { factoryOf, initializerOf } from "./lower/construction.ts";
import { declareFunction, syntheticFunction } from "./lower/functions.ts";
import { memberOfBinding } from "./namespaces.ts";
import { siteOf, sourceOf } from "./sources.ts";
import { hasModifier, inferredName, isStatic, Kind, libraryTag } from "./syntax.ts";
import { variablesOf } from "./variables.ts";

function baseOf(node: ts.ClassLikeDeclaration, bindings: Bindings): Class | undefined {
  const heritage = heritageOf(node);
  return heritage && classBehind(bindings.resolve(heritage));
}

export function isFixedClass(node: ts.ClassLikeDeclaration, bindings: Bindings): boolean {
  if (sourceOf(node).isLibrary) return true;
  if (!isAtTopLevel(node) || variablesOf(node).isReassigned(node) || !callsSuperPlainly(node)) return false;
  if (node.members.some(isAutoAccessor)) return false;
  const base = baseOf(node, bindings);
  if (heritageOf(node) && (!base || base.mayReturnOther)) return false;
  return node.members.every((member) => {
    if (!isMethod(member) && !isField(member)) return true;
    const key = bindings.keyOf(member.name);
    // Redefining `prototype` throws when the definition runs.
    return key !== undefined && !(key === "prototype" && isStatic(member));
  });
}

export function emptyClass(name: string, node: ts.Node, bindings: Bindings): Class {
  const nothing = syntheticFunction(bindings, name, node, 0, () => {});
  const tables = { members: new Map(), statics: new Map(), instanceMembers: new Map(), earlyStatics: [] };
  const plain = { base: undefined, isGeneric: false, elements: undefined, internals: new Set<string>() };
  return {
    name,
    site: siteOf(node),
    sort: "class",
    construction: () => [],
    initializer: nothing,
    factory: nothing,
    ...plain,
    ...tables,
  };
}

/** A later declaration replaces an earlier one, except that a getter and a setter make a pair. */
function addMethod(table: Map<string, Member>, name: string, method: Method, declared: IrFunction): void {
  const role = roleOf(method);
  const needsName = libraryTag(method, "needsName") !== undefined;
  if (role === "method") {
    const isListed =
      libraryTag(isStatic(method) ? method : method.parent, "enumerable") !== undefined && !isSymbolName(name);
    table.set(name, {
      value: { op: "functionValue", function: declared },
      attributes: (isListed ? 0 : QUIET) | (libraryTag(method, "readOnly") === undefined ? 0 : READ_ONLY),
      needsName,
    });
    return;
  }
  const posesAsData = libraryTag(method, "own") !== undefined;
  const isLength = libraryTag(method, "length") !== undefined;
  table.set(name, {
    attributes: QUIET | (posesAsData ? POSES_AS_DATA : 0),
    isLength,
    needsName,
    ...table.get(name),
    value: undefined,
    [role]: declared,
  });
}

function addMembers(irClass: Class, node: ts.ClassLikeDeclaration, bindings: Bindings): void {
  const { isLibrary } = irClass.site.source;
  for (const member of [...borrowedMethods(irClass, node, bindings), ...node.members]) {
    if (!isMethod(member) && !(isLibrary && isField(member))) continue;
    const key = bindings.keyOf(member.name) as string;
    const name = isLibrary && irClass.internals.has(key) ? HIDDEN + key : key;
    const table: MemberTable = isStatic(member)
      ? "statics"
      : libraryTag(member, "own") === undefined
        ? "members"
        : "instanceMembers";
    if (isMethod(member)) {
      addMethod(irClass[table], name, member, declareFunction(member, bindings, irClass));
      for (const alias of libraryTag(member, "alias")?.split(" ") ?? []) {
        const [, symbol] = alias.split("Symbol.");
        irClass[table].set(symbol ? wellKnownSymbol(symbol) : alias, irClass[table].get(name) as Member);
      }
    } else if (isStatic(member) || isOnPrototype(member)) {
      const isConstant = hasModifier(member, Kind.ReadonlyKeyword);
      const constant =
        member.initializer && (isConstant || isOnPrototype(member)) ? bindings.constant(member.initializer) : undefined;
      const binding = constant
        ? ({ kind: "constant", ...constant } as const)
        : bindings.storage(`${irClass.name}_${key}`, member, member.initializer);
      irClass[table].set(
        name,
        memberOfBinding(
          binding,
          key,
          member,
          bindings,
          (libraryTag(member, "enumerable") === undefined ? QUIET : 0) |
            (isConstant ? READ_ONLY : 0) |
            (typeof constant?.value === "number" && isConstant ? PERMANENT : 0),
        ),
      );
    }
  }
  if (isLibrary) for (const table of [irClass.members, irClass.statics]) attachVariants(table);
}

/** `announce` is given the class before its members are declared, since they may name it. */
export function declareClass(
  node: ts.ClassLikeDeclaration,
  bindings: Bindings,
  announce: (irClass: Class) => void,
): void {
  const irClass = emptyClass(libraryTag(node, "name") ?? inferredName(node), node, bindings);
  const base = baseOf(node, bindings);
  irClass.base = base;
  irClass.isGeneric = node.typeParameters !== undefined || libraryTag(node, "distinct") !== undefined;
  irClass.elements = (libraryTag(node, "elements") as ElementType | undefined) ?? base?.elements;
  irClass.internals = new Set([...(base?.internals ?? []), ...internalNames(node, bindings)]);
  irClass.construction = once(() => usesOfClass(node, bindings, irClass.internals));
  irClass.mayReturnOther = returnsOther(node);
  irClass.usesNewTarget = base?.usesNewTarget || variablesOf(node).newTargetOf(node).references.length > 0;
  irClass.initializer = initializerOf(irClass, node, bindings);
  irClass.factory = factoryOf(irClass, node, bindings);
  announce(irClass);
  addMembers(irClass, node, bindings);
  if (irClass.site.source.isLibrary) addLibraryTraits(irClass, node, bindings);
  else irClass.earlyStatics = earlyStaticFields(node, bindings).map(({ name }) => bindings.keyOf(name) as string);
}
