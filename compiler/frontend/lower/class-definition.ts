// What runs where a class is defined.
import { ts } from "ts-morph";
import type { Instruction } from "../../ir/ir.ts";
import { heritageOf, isAtTopLevel, isDecorated, isField } from "../class-syntax.ts";
import { earlyStaticFields } from "../fields.ts";
import { isModuleScope } from "../scopes.ts";
import { inferredName, isStatic } from "../syntax.ts";
import { storeField } from "./construction.ts";
import type { Context } from "./context.ts";
import { applyToMembers, decorationOf, lowerDecoration, runMethodExtras } from "./decorators.ts";
import { lowerRaw } from "./expressions.ts";
import { lowerName } from "./keys.ts";
import { applyLegacyDecorators } from "./legacy-decorators.ts";
import { buildOpenClass } from "./open-class.ts";
import { initializeGlobal } from "./patterns.ts";
import { lowerBlock } from "./statements.ts";

/** A private field stays with the class that declares it, even if a decorator replaces that. */
const isHidden = ({ name }: ts.PropertyDeclaration): boolean => ts.isPrivateIdentifier(name);

/** Binds the name by which code outside a class finds it. */
function bindName(context: Context, node: ts.ClassLikeDeclaration, value: Instruction): void {
  const variable = context.variables.declaredBy(node);
  if (isModuleScope(node.parent)) initializeGlobal(context, node, value);
  else if (variable) context.initialize(variable, value);
}

/** Yields the class. */
export function lowerClass(context: Context, node: ts.ClassLikeDeclaration): Instruction {
  const { builder, bindings } = context;
  const binding = isAtTopLevel(node) ? bindings.of(node) : undefined;
  const heritage = heritageOf(node);
  const keys = new Map<ts.Node, Instruction>();
  const early = binding?.kind === "class" ? earlyStaticFields(node, bindings) : [];
  context.enterScope(node);
  const decoration = lowerDecoration(context, node);
  const parent = heritage && lowerRaw(context, heritage);
  const value =
    binding?.kind === "class"
      ? context.at(node).emit({ op: "classValue", class: binding.class })
      : buildOpenClass(context, node, parent, keys);
  for (const field of early) storeField(context, value, field);

  if (binding) initializeGlobal(context, node, value);
  else context.initializeHome(node, value);
  const keyOf = (member: ts.ClassElement): Instruction =>
    keys.get(member) ?? lowerName(context, member.name as ts.PropertyName);
  let named = value;
  if (decoration) {
    const metadata = context.support("metadataFor", parent ?? builder.constant(undefined));
    applyToMembers(context, node, value, keyOf, metadata);
    named = builder.invoke(decoration, "applyToClass", value, builder.constant(inferredName(node)), metadata);
    runMethodExtras(context, node, value, named, true);
  }
  if (isDecorated(node)) bindName(context, node, named);
  for (const member of node.members) {
    if (ts.isClassStaticBlockDeclaration(member)) lowerBlock(context, member.body);
    else if (isField(member) && isStatic(member) && !early.includes(member))
      storeField(
        context,
        isHidden(member) ? value : named,
        member,
        keys.get(member),
        decorationOf(context, value, member),
      );
  }
  if (decoration) builder.invoke(decoration, "runExtras", named);
  else if (isDecorated(node)) named = applyLegacyDecorators(context, node, value, keyOf);
  if (!binding) bindName(context, node, named);
  return named;
}
