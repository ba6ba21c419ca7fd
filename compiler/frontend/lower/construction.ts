// The code of a class that is not in its methods: instance set-up, and static fields and blocks.
import { ts } from "ts-morph";
import { type Class, findMember, type Instruction, type IrFunction } from "../../ir/ir.ts";
import { type Bindings, classBehind } from "../bindings.ts";
import { allFields, memberName, methodAlias } from "../classes.ts";
import { constructorOf, parameterProperties } from "../field-order.ts";
import { hasModifier, isAmbient, isStatic, Kind, parametersOf } from "../syntax.ts";
import type { Context } from "./context.ts";
import { lowerRaw, lowerStored } from "./expressions.ts";
import { bindParameters, hasRestParameter, isSpecialized, receiveArguments, syntheticFunction } from "./functions.ts";
import { lowerBlock } from "./statements.ts";

/** Passes the current function's arguments on to one with the same parameters. */
function forward(context: Context, target: IrFunction, receiver: Instruction): void {
  const args = receiveArguments(context, target.parameterCount);
  if (!target.hasRest) {
    context.call(target, args, receiver);
    return;
  }
  const all = context.builder.emitAll({ op: "newArray" }, args.slice(0, -1));
  context.support("appendAll", all, args[args.length - 1]);
  context.call(target, [all], receiver, true);
}

function setUpFields(context: Context, irClass: Class, node: ts.ClassLikeDeclaration, instance: Instruction): void {
  const store = (at: ts.Node, name: string, value: Instruction): unknown =>
    context.at(at).emit({ op: "setField", name }, instance, value);
  for (const { name } of irClass.fields) {
    if (findMember(irClass, "members", methodAlias(name)))
      store(node, name, context.builder.field(instance, methodAlias(name)));
  }
  for (const parameter of parameterProperties(node)) {
    store(parameter, parameter.name.text, lowerRaw(context, parameter.name));
  }
  for (const member of node.members) {
    if (!ts.isPropertyDeclaration(member) || isStatic(member) || isAmbient(member)) continue;
    const name = memberName(member, context.bindings);
    const isRedeclared =
      !hasModifier(member, Kind.AbstractKeyword) && allFields(irClass.base).some((field) => field.name === name);
    if (member.initializer) store(member, name, lowerStored(context, member.initializer));
    else if (isRedeclared) store(member, name, context.builder.constant(undefined));
  }
}

export function initializerOf(irClass: Class, node: ts.ClassLikeDeclaration, bindings: Bindings): IrFunction {
  const declared = constructorOf(node);
  const inherited = irClass.base?.initializer;
  const count = declared ? parametersOf(declared).length : (inherited?.parameterCount ?? 0);
  const initializer = syntheticFunction(bindings, `${irClass.name}_init`, node, count, (context) => {
    const instance = context.builder.emit({ op: "this" });
    context.initialize(context.variables.receiverOf(node), instance);
    if (declared) bindParameters(context, declared, receiveArguments(context, count));
    else if (inherited) forward(context, inherited, instance);
    const setUp = (): void => setUpFields(context, irClass, node, instance);
    if (declared && inherited) context.afterSuper = setUp;
    else setUp();
    if (declared?.body) lowerBlock(context, declared.body);
  });
  const hasRest = declared ? hasRestParameter(declared) : (inherited?.hasRest ?? false);
  return Object.assign(initializer, {
    hasRest,
    isSpecialized: isSpecialized(node) || (declared !== undefined && isSpecialized(declared)),
  });
}

export function factoryOf(irClass: Class, node: ts.Node, bindings: Bindings): IrFunction {
  const { initializer } = irClass;
  const factory = syntheticFunction(bindings, `${irClass.name}_new`, node, initializer.parameterCount, (context) => {
    const instance = context.builder.emit({ op: "newInstance", class: irClass });
    forward(context, initializer, instance);
    return instance;
  });
  return Object.assign(factory, { hasRest: initializer.hasRest, isSpecialized: initializer.isSpecialized });
}

/** Runs what a class definition runs, and yields the class. */
export function lowerClass(context: Context, node: ts.ClassLikeDeclaration): Instruction {
  const irClass = classBehind(context.bindings.of(node)) as Class;
  for (const part of [node, ...node.members]) {
    const decorator = ts.canHaveDecorators(part) ? ts.getDecorators(part)?.[0] : undefined;
    if (decorator)
      context.unsupported(decorator, "syntax", "Decorators are not supported.", "Call the wrapping function yourself.");
    if (ts.isClassStaticBlockDeclaration(part)) lowerBlock(context, part.body);
    if (!ts.isPropertyDeclaration(part) || !isStatic(part) || !part.initializer) continue;
    const global = irClass.statics.get(memberName(part, context.bindings))?.global;
    if (global)
      context.builder.emit({ op: "setGlobal", global, initializes: true }, lowerStored(context, part.initializer));
  }
  return context.at(node).emit({ op: "classValue", class: irClass });
}
