// TypeScript's merged declarations: the namespaces and enums that share a name with each other, a class or a function.
import { ts } from "ts-morph";
import { memoize } from "../memoize.ts";
import { isInstantiated, scopeOf, statementsOf } from "./scopes.ts";
import { hasModifier, isAmbient, isFunctionNode, Kind } from "./syntax.ts";

export type Mergeable = ts.ModuleDeclaration | ts.EnumDeclaration;

const impliedBlocks = new WeakMap<ts.Node, ts.ModuleBlock>();
const groups = new WeakMap<ts.Node, ts.DeclarationStatement[]>();

/** `namespace A.B {}` gives `A` a block that holds only `B`. */
export function blockOf(node: ts.ModuleDeclaration): ts.ModuleBlock {
  const body = node.body as ts.ModuleBlock | ts.ModuleDeclaration;
  if (ts.isModuleBlock(body)) return body;
  const { pos, end } = body;
  return memoize(impliedBlocks, node, () =>
    Object.assign(ts.factory.createModuleBlock([body]), { parent: node, pos, end }),
  );
}

export function isExported(statement: ts.Node): boolean {
  return hasModifier(statement, Kind.ExportKeyword) || ts.isModuleDeclaration(statement.parent);
}

function holdsValue(node: ts.Node): node is ts.DeclarationStatement {
  if (isAmbient(node)) return false;
  return ts.isModuleDeclaration(node)
    ? isInstantiated(node)
    : ts.isEnumDeclaration(node) || ts.isClassDeclaration(node) || isFunctionNode(node);
}

/** The declarations that make one value together with this one, in order. */
export function mergedWith(node: Mergeable): ts.DeclarationStatement[] {
  return memoize(groups, node, () => {
    const home = ts.isModuleDeclaration(node.parent) ? blockOf(node.parent) : node.parent;
    const isNamesake = (other: ts.Node): other is ts.DeclarationStatement =>
      other === node || (holdsValue(other) && other.name?.text === node.name.text);
    return (isExported(node) ? mergedBlocks(home) : [home]).flatMap((block) =>
      statementsOf(block)
        .filter((other) => block === home || isExported(other))
        .filter(isNamesake),
    );
  });
}

/** All the blocks of the namespace that has this one. Any other node stands alone. */
export function mergedBlocks<T extends ts.Node>(node: T): (T | ts.ModuleBlock)[] {
  return ts.isModuleBlock(node) ? mergedWith(node.parent).filter(ts.isModuleDeclaration).map(blockOf) : [node];
}

/** The declaration that makes the value, to which the others add. */
export function hostOf(node: Mergeable): ts.DeclarationStatement {
  const group = mergedWith(node);
  return group.find((other) => !ts.isModuleDeclaration(other)) ?? group[0];
}

export function membersOfEnum(node: ts.EnumDeclaration): ts.EnumMember[] {
  return mergedWith(node)
    .filter(ts.isEnumDeclaration)
    .flatMap(({ members }) => [...members]);
}

export function isExportedDeclaration(declaration: ts.Declaration): boolean {
  return isExported(declaration) || (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Export) !== 0;
}

/** What a name means in a namespace, if one of its blocks exports it, or in an enum. */
export function sharedName(name: string, node: Mergeable): { declaration: ts.Declaration; scope: ts.Node } | undefined {
  if (ts.isEnumDeclaration(node)) {
    const declaration = membersOfEnum(node).find((member) => (member.name as ts.Identifier).text === name);
    return declaration && { declaration, scope: node };
  }
  for (const scope of node.body ? mergedBlocks(blockOf(node)) : []) {
    const declaration = scopeOf(scope).get(name);
    if (declaration && isExportedDeclaration(declaration)) return { declaration, scope };
  }
  return undefined;
}
