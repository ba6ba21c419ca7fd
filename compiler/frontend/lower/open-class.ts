// Builds a class at run time: a closure for its constructor, an object for its prototype, and a closure for each
// member. The analysis follows these like any others, so a call still goes straight to its method where it can.

import { ts } from "ts-morph";
import type { FieldShape, Instruction, IrFunction } from "../../ir/ir.ts";
import { PROTOTYPE, slotName } from "../../ir/names.ts";
import { PERMANENT, QUIET, READ_ONLY } from "../../lib/constants.ts";
import { once } from "../../memoize.ts";
import type { Bindings } from "../bindings.ts";
import { constructorOf, heritageOf, isAutoAccessor, isField, isMethod, type Method, roleOf } from "../class-syntax.ts";
import { privateMethodName, privateMethods, usesOfClass } from "../fields.ts";
import { inferredName, isStatic } from "../syntax.ts";
import { constructorTitle } from "../titles.ts";
import { lowerHalf } from "./auto-accessors.ts";
import type { Arguments } from "./calls.ts";
import { allocateFor, computedKeySlot, constructorTraits, setUpFields } from "./construction.ts";
import type { Context } from "./context.ts";
import { keepDecoration, lowerDecoration } from "./decorators.ts";
import {
  bindParameters,
  capturedValues,
  lowerClosure,
  parameterShape,
  receiveArguments,
  receiveCaptures,
  receiveParameters,
  syntheticFunction,
} from "./functions.ts";
import { defineMember, lowerName, lowerPair } from "./keys.ts";
import { brandOfClass } from "./private-names.ts";
import { lowerBlock } from "./statements.ts";

/** Where the class keeps a `#private` method until an instance takes it. */
export const methodSlot = (method: ts.Node): string => slotName(`method ${method.pos}`);

function lowerConstructor(context: Context, node: ts.ClassLikeDeclaration): void {
  const { builder, variables, bindings } = context;
  const declared = constructorOf(node);
  const [newTarget, self] = [builder.emit({ op: "this" }), builder.emit({ op: "callee" })];
  const receiver = variables.receiverOf(node);
  receiveCaptures(context, node);
  context.initialize(variables.newTargetOf(node), newTarget);
  if (receiver.isEarly) context.makeEmptyBox(receiver);
  const adopt = (instance: Instruction): Instruction => {
    if (receiver.isEarly) builder.when(context.isReady(receiver), () => context.support("repeatedSuper"));
    context.initialize(receiver, instance);
    const brand = brandOfClass(node);
    if (brand !== undefined) {
      builder.when(builder.field(instance, brand), () => context.support("repeatedPrivate"));
      builder.emit({ op: "setField", name: brand }, instance, self);
    }
    for (const method of privateMethods(node)) {
      builder.emit(
        { op: "setField", name: privateMethodName(method), defines: "value" },
        instance,
        builder.field(self, methodSlot(method)),
      );
    }
    setUpFields(context, node, instance, self);
    return instance;
  };
  const callSuper = ({ values, spread }: Arguments): Instruction =>
    adopt(
      builder.emitAll({ op: "call", callee: { kind: "constructor" }, spread, text: "super" }, [
        builder.field(self, PROTOTYPE),
        newTarget,
        ...values,
      ]),
    );
  context.resultOf = (value) =>
    context.objectOr(value, () => {
      if (heritageOf(node)) context.support("checkDerivedResult", value);
      if (receiver.isEarly) context.requireSet(receiver);
      return context.read(receiver);
    });

  const values = declared ? receiveParameters(context, declared) : receiveArguments(context, 1);
  const instance = heritageOf(node)
    ? undefined
    : allocateFor(context, bindings.supportClass("ObjectMethods"), newTarget);
  if (instance) context.initialize(receiver, instance);
  if (declared) bindParameters(context, declared, values);
  if (instance) adopt(instance);
  else if (declared) context.callSuper = callSuper;
  else callSuper({ values, spread: true });
  if (declared?.body) lowerBlock(context, declared.body);
}

function declareConstructor(node: ts.ClassLikeDeclaration, bindings: Bindings): IrFunction {
  const declared = constructorOf(node);
  const code = syntheticFunction(bindings, inferredName(node), node, 0, (context) => lowerConstructor(context, node));
  return Object.assign(code, {
    ...(declared ? parameterShape(declared) : { parameterCount: 1, hasRest: heritageOf(node) !== undefined }),
    ...constructorTraits(node),
    // Its base is only known at run time, so the name has to do.
    title: constructorTitle(node, /(Error|Exception)$/.test(heritageOf(node)?.getText() ?? "")),
    isPerReceiver: true,
    factory: () => code,
    construction: once(() => usesOfClass(node, bindings)),
  });
}

/** The methods before the first with a computed name, by name. They are fields of their holder from its birth. */
function leadingMethods(context: Context, methods: Method[]): Map<string, Method[]> {
  const byName = new Map<string, Method[]>();
  for (const method of methods) {
    const name = context.bindings.keyOf(method.name);
    if (name === undefined) break;
    byName.set(name, [...(byName.get(name) ?? []), method]);
  }
  return byName;
}

/** Yields the class. The keys of its members with computed names are added to `keys`. */
export function buildOpenClass(
  context: Context,
  node: ts.ClassLikeDeclaration,
  parent: Instruction | undefined,
  keys: Map<ts.Node, Instruction>,
): Instruction {
  const { builder, bindings } = context;
  const inherited = parent && context.support("prototypeToExtend", parent);
  const methods = node.members.filter(isMethod).filter(({ name }) => !ts.isPrivateIdentifier(name));
  const [statics, shared] = [true, false].map((wanted) =>
    leadingMethods(
      context,
      methods.filter((method) => isStatic(method) === wanted),
    ),
  );
  const quiet = (names: Iterable<string>): FieldShape[] => [...names].map((name) => ({ name, attributes: QUIET }));
  const ofClass = [
    { name: "prototype", attributes: READ_ONLY | QUIET | PERMANENT },
    ...quiet(parent ? [PROTOTYPE] : []),
    ...quiet(statics.keys()),
  ];
  const value = context
    .at(node)
    .emitAll(
      { op: "newClosure", function: declareConstructor(node, bindings), promised: ofClass },
      capturedValues(context, node),
    );
  const prototype = builder.emitAll(
    { op: "newObject", keys: inherited ? [PROTOTYPE] : [], promised: quiet(["constructor", ...shared.keys()]) },
    inherited ? [inherited] : [],
  );
  const define = (holder: Instruction, name: string, member: Instruction): unknown =>
    builder.emit({ op: "setField", name, defines: "value" }, holder, member);
  // A store that does not ask for what the field held, which is nothing yet.
  const fill = (holder: Instruction, name: string, member: Instruction): unknown =>
    builder.emit({ op: "setIndex", reach: "own" }, holder, context.keyValue(name), member);
  fill(value, "prototype", prototype);
  fill(prototype, "constructor", value);
  if (parent) define(value, PROTOTYPE, context.support("parentOfClass", parent));
  for (const [holder, leading] of [
    [value, statics],
    [prototype, shared],
  ] as const) {
    for (const [name, declarations] of leading) fill(holder, name, lowerPair(context, declarations));
  }

  const done = new Set<ts.Node>([...statics.values(), ...shared.values()].flat());
  for (const member of node.members) {
    const decoration = lowerDecoration(context, member);
    if (decoration) keepDecoration(context, value, member, decoration);
    if ((isMethod(member) || isField(member)) && bindings.keyOf(member.name) === undefined)
      keys.set(member, lowerName(context, member.name));
    const holder = isStatic(member) ? value : prototype;
    const key = (): Instruction => keys.get(member) ?? lowerName(context, member.name as ts.PropertyName);
    if (isMethod(member) && ts.isPrivateIdentifier(member.name)) {
      define(value, isStatic(member) ? privateMethodName(member) : methodSlot(member), lowerClosure(context, member));
    } else if (isMethod(member) && !done.has(member)) {
      defineMember(context, holder, key(), roleOf(member), lowerClosure(context, member), false);
    } else if (isField(member) && isAutoAccessor(member) && !ts.isPrivateIdentifier(member.name)) {
      for (const role of ["getter", "setter"] as const)
        defineMember(context, holder, key(), role, lowerHalf(context, member, role), false);
    } else if (isField(member) && keys.has(member) && !isStatic(member)) {
      define(value, computedKeySlot(member), key());
    }
  }
  return value;
}
