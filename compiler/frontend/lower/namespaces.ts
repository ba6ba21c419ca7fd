// What runs where a namespace or an enum is declared.
import { ts } from "ts-morph";
import type { Binding } from "../bindings.ts";
import { isAtTopLevel } from "../class-syntax.ts";
import { blockOf, hostOf, isExportedDeclaration } from "../merging.ts";
import { enumKey, leadingConstants } from "../namespaces.ts";
import { isInstantiated, scopeOf } from "../scopes.ts";
import { isAmbient, isNamespaceVariable } from "../syntax.ts";
import type { Context } from "./context.ts";
import { lowerRaw } from "./expressions.ts";
import { readBinding } from "./references.ts";
import { lowerBlock } from "./statements.ts";

/** Makes an export of a namespace a property of the class, function or enum that the namespace adds to. */
function publish(context: Context, host: ts.Node, name: string, declaration: ts.Declaration): void {
  const { builder, bindings } = context;
  const binding = bindings.of(declaration) as Binding;
  const target = readBinding(context, bindings.of(host) as Binding, host);
  builder.emit({ op: "setField", name }, target, readBinding(context, binding, declaration));
}

export function lowerNamespace(context: Context, node: ts.ModuleDeclaration): void {
  if (!isInstantiated(node)) return;
  const [block, host] = [blockOf(node), hostOf(node)];
  lowerBlock(context, block, (statement) => {
    if (ts.isModuleDeclaration(host) || isAmbient(statement)) return;
    for (const [name, declaration] of scopeOf(block)) {
      const isHere = statement.pos <= declaration.pos && declaration.end <= statement.end;
      if (isHere && isExportedDeclaration(declaration) && !isNamespaceVariable(declaration))
        publish(context, host, name, declaration);
    }
  });
}

export function lowerEnum(context: Context, node: ts.EnumDeclaration): void {
  const { builder, bindings } = context;
  const leading = leadingConstants(node, bindings);
  for (const member of node.members.filter((each) => !leading.includes(each))) {
    if (!isAtTopLevel(node)) {
      context.unsupported(
        member,
        "syntax",
        "A local enum cannot have computed members.",
        "Declare it at the top of the module.",
      );
      return;
    }
    const known = bindings.types.constantValue(member);
    const value =
      known === undefined && member.initializer ? lowerRaw(context, member.initializer) : builder.constant(known);
    const object = readBinding(context, bindings.of(node) as Binding, node);
    builder.emit({ op: "setField", name: enumKey(member) }, object, value);
    if (typeof known !== "string")
      builder.emit({ op: "setIndex", reach: "own" }, object, value, builder.constant(enumKey(member)));
  }
}
