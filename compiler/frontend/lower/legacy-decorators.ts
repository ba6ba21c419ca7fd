// Decorators under `experimentalDecorators`, which run once the class is complete, and `emitDecoratorMetadata`.
import { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { constructorOf, decoratorsOf, isAutoAccessor } from "../class-syntax.ts";
import { hasModifier, isStatic, Kind, parametersOf } from "../syntax.ts";
import type { Context } from "./context.ts";
import { lowerRaw } from "./expressions.ts";
import { readBinding } from "./references.ts";

function lowerGlobal(context: Context, name: string | undefined, node: ts.Node): Instruction {
  const binding = name === undefined ? undefined : context.bindings.globalObject.member(name);
  return binding ? readBinding(context, binding, node) : context.builder.constant(undefined);
}

/** The constructor that stands for a type. */
function lowerType(context: Context, type: ts.TypeNode | undefined, node: ts.Node): Instruction {
  const { bindings } = context;
  const meaning = type ? bindings.types.constructorFor(type) : "Object";
  if (typeof meaning !== "object") return lowerGlobal(context, meaning, node);
  const binding = ts.findAncestor(meaning.parent, ts.isFunctionLike) ? undefined : bindings.of(meaning);
  return binding ? readBinding(context, binding, node) : lowerGlobal(context, "Object", node);
}

function lowerMetadata(context: Context, node: ts.Node, signature: ts.SignatureDeclaration | undefined): Instruction[] {
  const { builder } = context;
  const types = new Map<string, Instruction>();
  const parameters = signature ? parametersOf(signature) : [];
  if (ts.isMethodDeclaration(node)) types.set("type", lowerGlobal(context, "Function", node));
  else if (ts.isPropertyDeclaration(node) || ts.isAccessor(node))
    types.set("type", lowerType(context, node.type ?? parameters[0]?.type, node));
  if (signature)
    types.set(
      "paramtypes",
      builder.emitAll(
        { op: "newArray" },
        parameters.map(({ type }) => lowerType(context, type, node)),
      ),
    );
  if (ts.isMethodDeclaration(node)) {
    const implied = hasModifier(node, Kind.AsyncKeyword) ? "Promise" : undefined;
    types.set("returntype", node.type ? lowerType(context, node.type, node) : lowerGlobal(context, implied, node));
  }
  return [...types].map(([name, value]) =>
    context.support("metadataDecorator", builder.constant(`design:${name}`), value),
  );
}

/** The decorators of a class or a member, and of its parameters. Undefined if there are none. */
function lowerDecorators(
  context: Context,
  node: ts.Node,
  signature: ts.SignatureDeclaration | undefined,
): Instruction | undefined {
  const { builder, bindings } = context;
  const lowerAll = (part: ts.Node): Instruction[] =>
    decoratorsOf(part).map(({ expression }) => lowerRaw(context, expression));
  const decorators = lowerAll(node);
  (signature ? parametersOf(signature) : []).forEach((parameter, position) => {
    for (const decorator of lowerAll(parameter))
      decorators.push(context.support("parameterDecorator", decorator, builder.constant(position)));
  });
  if (decorators.length === 0) return undefined;
  if (bindings.options.emitDecoratorMetadata) decorators.push(...lowerMetadata(context, node, signature));
  return context.at(node).emitAll({ op: "newArray" }, decorators);
}

/** Yields the class that takes the name. */
export function applyLegacyDecorators(
  context: Context,
  node: ts.ClassLikeDeclaration,
  classValue: Instruction,
  keyOf: (member: ts.ClassElement) => Instruction,
): Instruction {
  const { builder } = context;
  for (const member of node.members.toSorted((a, b) => Number(isStatic(a)) - Number(isStatic(b)))) {
    if (ts.isConstructorDeclaration(member)) continue;
    const decorators = lowerDecorators(context, member, ts.isFunctionLike(member) ? member : undefined);
    if (!decorators) continue;
    const holder = isStatic(member) ? classValue : builder.field(classValue, "prototype");
    const isPlainField = ts.isPropertyDeclaration(member) && !isAutoAccessor(member);
    context.support("decorateMember", decorators, holder, keyOf(member), builder.constant(isPlainField));
  }
  const decorators = lowerDecorators(context, node, constructorOf(node));
  return decorators ? context.support("decorateClass", decorators, classValue) : classValue;
}
