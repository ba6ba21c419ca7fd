// Making instances: what `new` runs for a fixed class and for a function, and the setting up of fields.

import { ts } from "ts-morph";
import { type Class, extendsClass, type Instruction, type IrFunction } from "../../ir/ir.ts";
import { NEW_TARGET, slotName } from "../../ir/names.ts";
import type { Bindings } from "../bindings.ts";
import { constructorOf, instanceFields, isAutoAccessor, parameterProperties } from "../class-syntax.ts";
import { compiledField } from "../compiled-fields.ts";
import { isDefined, isOnPrototype } from "../fields.ts";
import { isModuleScope } from "../scopes.ts";
import { sourceOf } from "../sources.ts";
import { libraryTag } from "../syntax.ts";
import { constructorTitle } from "../titles.ts";
import { storageOf } from "./auto-accessors.ts";
import type { Arguments } from "./calls.ts";
import type { Context } from "./context.ts";
import { decorationOf, runMethodExtras } from "./decorators.ts";
import { lowerRaw, lowerStored } from "./expressions.ts";
import {
  arityOf,
  bindParameters,
  isSpecialized,
  parameterShape,
  receiveArguments,
  receiveParameters,
  syntheticFunction,
  textOf,
} from "./functions.ts";
import { namedByKey } from "./keys.ts";
import { lowerBlock } from "./statements.ts";

/** The parameters of a function that passes its arguments on to `target`. A rest array keeps their count. */
function forwardingShape(target: IrFunction | undefined): Pick<IrFunction, "parameterCount" | "hasRest"> {
  if (target?.takesCount) return { parameterCount: 1, hasRest: true };
  return { parameterCount: target?.parameterCount ?? 0, hasRest: target?.hasRest ?? false };
}

function forwarded(context: Context, target: IrFunction): Arguments {
  const { parameterCount, hasRest } = forwardingShape(target);
  const values = receiveArguments(context, parameterCount);
  if (!hasRest) return { values, spread: false };
  const all = context.builder.emitAll({ op: "newArray" }, values.slice(0, -1));
  context.support("appendAll", all, values[values.length - 1]);
  return { values: [all], spread: true };
}

/** Where an open class keeps a field's computed key, which is evaluated once. */
export const computedKeySlot = (field: ts.Node): string => slotName(`key ${field.pos}`);

/** Gives an instance or a class one of its fields. `key` is given if the name is not known when compiling. */
export function storeField(
  context: Context,
  target: Instruction,
  field: ts.PropertyDeclaration,
  key?: Instruction,
  decoration?: Instruction,
): void {
  const { builder, bindings, source } = context;
  const { initializer } = field;
  const defines = isDefined(field, bindings);
  if (!initializer && !defines && !decoration) return;
  const given = initializer
    ? namedByKey(context, initializer, lowerStored(context, initializer), key)
    : builder.constant(undefined);
  const value = decoration ? builder.invoke(decoration, "initial", target, given) : given;
  const name = isAutoAccessor(field) ? storageOf(field) : (bindings.keyOf(field.name) as string);
  context.at(field);
  // A function has these two already, with other attributes.
  const redefines =
    defines && ts.getCombinedModifierFlags(field) & ts.ModifierFlags.Static && (name === "name" || name === "length");
  if (isAutoAccessor(field)) builder.emit({ op: "setField", name, defines: "value" }, target, value);
  else if (redefines || (key && defines)) context.support("defineField", target, key ?? builder.constant(name), value);
  else if (key) builder.emit({ op: "setIndex", reach: "full" }, target, key, value);
  else if (!defines) builder.emit({ op: "setField", name }, target, value);
  else
    builder.emit(
      {
        op: "setField",
        name,
        isInternal: source.isLibrary,
        defines: initializer || decoration ? "value" : "placeholder",
      },
      target,
      value,
    );
  if (decoration) builder.invoke(decoration, "runExtras", target);
}

/** Returns false if the statement is no such field. */
export function lowerCompiledField(context: Context, statement: ts.Statement): boolean {
  const field = compiledField(statement);
  if (!field) return false;
  const { name, initializer } = field;
  const target = lowerRaw(context, field.target);
  const value = initializer ? lowerStored(context, initializer) : context.builder.constant(undefined);
  context.at(statement).emit({ op: "setField", name, defines: initializer ? "value" : "placeholder" }, target, value);
  return true;
}

/** `classValue` is given for an open class. */
export function setUpFields(
  context: Context,
  node: ts.ClassLikeDeclaration,
  instance: Instruction,
  classValue?: Instruction,
): void {
  runMethodExtras(context, node, classValue, instance, false);
  for (const parameter of parameterProperties(node)) {
    const value = lowerRaw(context, parameter.name);
    const defines = context.bindings.definesFields ? "value" : undefined;
    context.at(parameter).emit({ op: "setField", name: parameter.name.text, defines }, instance, value);
  }
  for (const field of instanceFields(node).filter((each) => !isOnPrototype(each))) {
    const isComputed = classValue && context.bindings.keyOf(field.name) === undefined;
    storeField(
      context,
      instance,
      field,
      isComputed ? context.builder.field(classValue, computedKeySlot(field)) : undefined,
      decorationOf(context, classValue, field),
    );
  }
}

/** What is known of a class's constructor as a function. */
export function constructorTraits(node: ts.ClassLikeDeclaration): Pick<IrFunction, "arity" | "sort" | "text"> {
  const declared = constructorOf(node);
  return {
    arity: declared ? arityOf(declared) : Number(libraryTag(node, "arity") ?? 0),
    sort: sourceOf(node).isLibrary ? "Function" : "class",
    text: textOf(node),
  };
}

export function initializerOf(irClass: Class, node: ts.ClassLikeDeclaration, bindings: Bindings): IrFunction {
  const declared = constructorOf(node);
  const { base } = irClass;
  const initializer = syntheticFunction(bindings, `${irClass.name}_init`, node, 0, (context) => {
    const { builder, variables } = context;
    const instance = builder.emit({ op: "this" });
    context.initialize(variables.receiverOf(node), instance);
    if (irClass.usesNewTarget) context.initialize(variables.newTargetOf(node), builder.field(instance, NEW_TARGET));
    const callSuper = ({ values, spread }: Arguments): Instruction => {
      if (base) context.call(base.initializer, values, instance, spread);
      setUpFields(context, node, instance);
      return instance;
    };
    if (declared) bindParameters(context, declared, receiveParameters(context, declared));
    if (declared && base) context.callSuper = callSuper;
    else callSuper(base ? forwarded(context, base.initializer) : { values: [], spread: false });
    if (declared?.body) lowerBlock(context, declared.body);
  });
  return Object.assign(initializer, {
    ...(declared ? parameterShape(declared) : forwardingShape(base?.initializer)),
    ...constructorTraits(node),
    title: constructorTitle(node, !sourceOf(node).isLibrary && extendsClass(base, bindings.supportClass("Error"))),
    isSpecialized: isSpecialized(node) || (declared !== undefined && isSpecialized(declared)),
  });
}

/** A new instance of a class, with the prototype that `new.target` has. */
export function allocateFor(context: Context, irClass: Class, newTarget: Instruction): Instruction {
  const { builder } = context;
  const given = builder.hold(builder.field(newTarget, "prototype"));
  const prototype = builder.select(
    context.hasTrait(builder.get(given), "isObject"),
    () => builder.get(given),
    () => builder.emit({ op: "prototypeValue", class: irClass }),
  );
  return builder.emit({ op: "newInstance", class: irClass }, newTarget, prototype);
}

export function factoryOf(irClass: Class, node: ts.Node, bindings: Bindings): IrFunction {
  const { initializer } = irClass;
  const factory = syntheticFunction(bindings, `${irClass.name}_new`, node, 0, (context) => {
    const { builder } = context;
    const newTarget = builder.hold(builder.emit({ op: "this" }));
    const { values, spread } = forwarded(context, initializer);
    const instance = builder.select(
      builder.equals(builder.get(newTarget), builder.emit({ op: "classValue", class: irClass })),
      () => builder.emit({ op: "newInstance", class: irClass }),
      () => allocateFor(context, irClass, builder.get(newTarget)),
    );
    return context.initializeInstance(irClass, instance, builder.get(newTarget), values, spread);
  });
  return Object.assign(factory, {
    ...forwardingShape(initializer),
    isSpecialized: initializer.isSpecialized,
    isPerReceiver: true,
  });
}

/** What `new` runs for an ordinary function. */
export function functionFactory(target: IrFunction, node: ts.Node, bindings: Bindings): IrFunction {
  const factory = syntheticFunction(bindings, `${target.name}_new`, node, 0, (context) => {
    const { builder, variables } = context;
    const newTarget = builder.emit({ op: "this" });
    const { values, spread } = forwarded(context, target);
    const plain = bindings.supportClass("ObjectMethods");
    // A function that hands `new` on to another must not be seen to read a prototype itself.
    const instance =
      libraryTag(node, "constructible") === "bound"
        ? builder.emit({ op: "newInstance", class: plain })
        : allocateFor(context, plain, newTarget);
    if (variables.newTargetOf(node).references.length > 0)
      builder.emit({ op: "setField", name: NEW_TARGET }, instance, newTarget);
    const isStatic = ts.isMethodDeclaration(node) || (ts.isFunctionDeclaration(node) && isModuleScope(node.parent));
    const callee = builder.emit(isStatic ? { op: "functionValue", function: target } : { op: "callee" });
    const result = builder.emitAll({ op: "call", callee: { kind: "value" }, spread, text: target.name }, [
      callee,
      instance,
      ...values,
    ]);
    return context.objectOr(result, () => instance);
  });
  return Object.assign(factory, { ...forwardingShape(target), isPerReceiver: true });
}
