// Modules and enums. Their members are resolved while compiling; the object exists only if it is used.
import { join, parse } from "node:path";
import { ts } from "ts-morph";
import type { Class, Instruction, IrFunction, Member, StaticValue } from "../ir/ir.ts";
import { wellKnownSymbol } from "../ir/names.ts";
import { EXPORTED, PERMANENT, POSES_AS_DATA, QUIET, READ_ONLY } from "../lib/constants.ts";
import { once } from "../memoize.ts";
import { type Binding, type Bindings, classBehind, type Namespace } from "./bindings.ts";
import { emptyClass } from "./classes.ts";
import type { Context } from "./lower/context.ts";
import { receiveArguments, syntheticFunction } from "./lower/functions.ts";
import { nativeAsFunction, readBinding, writeBinding } from "./lower/references.ts";
import { hostOf, membersOfEnum } from "./merging.ts";
import type { Module } from "./modules.ts";
import { LIBRARY_ROOT, sourceOf } from "./sources.ts";
import { inferredName, isNamespaceVariable, propertyName, tagsIn } from "./syntax.ts";

const GETTER = "get$";
const SETTER = "set$";
/** The exports of a library module with a `prototype` that say how it behaves as a function or a class. */
const ROLES = ["call", "construct", "prototype"];

/** The export of a library module that makes it a function with members, as `assert` is. */
export const CALL = "$call";

function staticValueOf(binding: Binding): StaticValue | undefined {
  if (binding.kind === "function") return { op: "functionValue", function: binding.function };
  if (binding.kind === "class") return { op: "classValue", class: binding.class };
  if (binding.kind === "symbol") return { op: "symbol", name: binding.name };
  // A table of members has no room for a number.
  return binding.kind === "constant" && typeof binding.value !== "number"
    ? { op: "const", value: binding.value }
    : undefined;
}

/** A property that gives what a binding does. A getter keeps what nobody reads out of the program. */
export function memberOfBinding(
  binding: Binding,
  name: string,
  node: ts.Node,
  bindings: Bindings,
  attributes: number,
): Member {
  const value: StaticValue | undefined =
    binding.kind === "native"
      ? { op: "functionValue", function: nativeAsFunction(bindings, binding.native, node) }
      : staticValueOf(binding);
  if (value) return { value, attributes };
  const getter = syntheticFunction(bindings, name, node, 0, (context) => readBinding(context, binding, node));
  const isWritable =
    binding.kind === "accessor" ? binding.setter !== undefined : binding.kind === "global" && !(attributes & READ_ONLY);
  const write = (context: Context): void => writeBinding(context, binding, node, receiveArguments(context, 1)[0]);
  const setter = isWritable ? syntheticFunction(bindings, name, node, 1, write) : undefined;
  return { getter, setter, attributes: attributes | POSES_AS_DATA };
}

const moduleTag = (module: Module, name: string): string | undefined =>
  sourceOf(module).isLibrary
    ? tagsIn(module.getSourceFile().text.slice(0, module.statements[0].getStart()), name)[0]
    : undefined;

export function membersOfModule(module: Module, bindings: Bindings): Map<string, Member> {
  const { isLibrary } = sourceOf(module);
  const namespace = bindings.of(module) as Namespace;
  const exported = bindings.modules.exportedNames(module);
  const roles = exported.includes("prototype") ? ROLES : [];
  const isProperty = (name: string): boolean => !name.includes("$") && !roles.includes(name);
  const names = isLibrary
    ? exported.map((name) => name.replace(GETTER, "")).filter(isProperty)
    : ts.isSourceFile(module)
      ? exported.sort()
      : exported.filter((name) => !holderOf(bindings.modules.exported(module, name)));
  // The language's own namespaces, such as `Math`, have no enumerable properties. Node's modules do.
  const tag = isLibrary ? moduleTag(module, "tag") : ts.isSourceFile(module) ? "Module" : undefined;
  const isQuiet = isLibrary && (tag !== undefined || namespace.member("prototype") !== undefined);
  const members = new Map<string, Member>();
  for (const name of names) {
    const binding = namespace.member(name);
    const isConstant = binding?.kind === "constant" || binding?.kind === "symbol";
    const attributes = isQuiet
      ? QUIET | (isConstant ? READ_ONLY | PERMANENT : 0)
      : isLibrary || ts.isModuleBlock(module)
        ? 0
        : READ_ONLY | PERMANENT | EXPORTED;
    const isFixed = !bindings.isReplaced(name, namespace);
    if (binding) members.set(name, { ...memberOfBinding(binding, name, module, bindings, attributes), isFixed });
  }
  if (tag)
    members.set(wellKnownSymbol("toStringTag"), { value: { op: "const", value: tag }, attributes: READ_ONLY | QUIET });
  return members;
}

function namespaceClass(module: Module, bindings: Bindings): Class {
  const isBare = ts.isSourceFile(module) && !sourceOf(module).isLibrary;
  const statics = once(() => membersOfModule(module, bindings));
  const called = isBare ? undefined : bindings.of(bindings.modules.exported(module, CALL));
  const code = called?.kind === "function" ? called.function : undefined;
  return Object.defineProperty(
    {
      ...emptyClass(moduleTag(module, "name") ?? "Object", module, bindings),
      sort: code ? "class" : isBare ? "bareNamespace" : "namespace",
      call: code && (() => code),
      isExtensible: moduleTag(module, "extensible") !== undefined,
      isNodeModule: !code && sourceOf(module).path.startsWith(join(LIBRARY_ROOT, "node/")),
    },
    "statics",
    { get: statics },
  );
}

export function moduleNamespace(module: Module, bindings: Bindings): Namespace {
  const { path, isLibrary } = sourceOf(module);
  const exported = (key: string): Binding | undefined => bindings.of(bindings.modules.exported(module, key));
  const exportedFunction = (key: string): IrFunction | undefined => {
    const binding = isLibrary ? exported(key) : undefined;
    return binding?.kind === "function" ? binding.function : undefined;
  };
  const member = (key: string): Binding | undefined => {
    const getter = exportedFunction(GETTER + key);
    return getter ? { kind: "accessor", getter, setter: exportedFunction(SETTER + key) } : exported(key);
  };
  const asValue = once((): Binding => {
    const irClass = isLibrary ? classBehind(exported("prototype")) : undefined;
    return { kind: "class", class: irClass ?? namespaceClass(module, bindings) };
  });
  return { kind: "namespace", name: parse(path).name, isBuiltIn: isLibrary, member, asValue };
}

/**
 * The declaration of whose value a namespace's variable is nothing but a property. That is so if the namespace adds to a
 * class, a function or an enum, or if the variable has no initialiser, since the property is then absent at first.
 */
export function holderOf(node: ts.Node | undefined): ts.Node | undefined {
  if (!node || !isNamespaceVariable(node)) return undefined;
  const host = hostOf(ts.findAncestor(node, ts.isModuleDeclaration) as ts.ModuleDeclaration);
  return !ts.isModuleDeclaration(host) || (ts.isVariableDeclaration(node) && !node.initializer) ? host : undefined;
}

export function heldVariable(
  node: ts.VariableDeclaration | ts.BindingElement,
  bindings: Bindings,
): Binding | undefined {
  const host = holderOf(node);
  if (!host) return undefined;
  const name = inferredName(node);
  const owner = (context: Context): Instruction => readBinding(context, bindings.of(host) as Binding, host);
  const read = (context: Context): Instruction => context.builder.field(owner(context), name);
  const write = (context: Context): Instruction => {
    const [value] = receiveArguments(context, 1);
    return context.builder.emit({ op: "setField", name }, owner(context), value);
  };
  const [getter, setter] = [read, write].map((lower, count) => syntheticFunction(bindings, name, node, count, lower));
  return { kind: "accessor", getter, setter };
}

export const enumKey = (member: ts.EnumMember): string => propertyName(member.name) ?? "";

/** The members that an enum's object is born with. The others are stored where they are declared. */
export function leadingConstants(node: ts.EnumDeclaration, { types }: Bindings): ts.EnumMember[] {
  const members = membersOfEnum(node);
  const computed = members.findIndex((member) => types.constantValue(member) === undefined);
  return computed < 0 ? members : members.slice(0, computed);
}

/** What a member's bare name means inside its enum. */
export function enumMember(member: ts.EnumMember, bindings: Bindings): Binding {
  const owner = bindings.of(member.parent) as Namespace;
  const key = enumKey(member);
  const read = (context: Context): Instruction => context.builder.field(readBinding(context, owner, member), key);
  return (
    owner.member(key) ?? {
      kind: "accessor",
      getter: syntheticFunction(bindings, key, member, 0, read),
      setter: undefined,
    }
  );
}

export function enumNamespace(node: ts.EnumDeclaration, bindings: Bindings): Namespace {
  const members = membersOfEnum(node);
  const values = new Map<string, string | number>();
  for (const member of members) {
    const value = bindings.types.constantValue(member);
    if (value !== undefined) values.set(enumKey(member), value);
  }
  const build = ({ builder }: Context): Instruction => {
    const object: Record<string, string | number> = Object.create(null);
    for (const key of leadingConstants(node, bindings).map(enumKey)) {
      const value = values.get(key) as string | number;
      object[key] = value;
      if (typeof value === "number") object[value] = key;
    }
    return builder.emitAll(
      { op: "newObject", keys: Object.keys(object) },
      Object.values(object).map((value) => builder.constant(value)),
    );
  };
  return {
    kind: "namespace",
    name: node.name.text,
    member: (key) => (values.has(key) ? { kind: "constant", value: values.get(key) } : undefined),
    isBuiltIn: false,
    asValue: once(() => bindings.lazyGlobal(node.name.text, node, build)),
  };
}
