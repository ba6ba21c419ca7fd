// Small questions about syntax trees.
import { ts } from "ts-morph";
import { descriptionOf, HIDDEN, isSymbolName, wellKnownSymbol } from "../ir/names.ts";
import { resolveName } from "./scopes.ts";
import { sourceOf } from "./sources.ts";

export const Kind = ts.SyntaxKind;

export type FunctionNode = ts.FunctionLikeDeclaration;

const WELL_KNOWN_SYMBOLS =
  "asyncDispose asyncIterator dispose hasInstance isConcatSpreadable iterator match matchAll metadata replace search species split toPrimitive toStringTag unscopables".split(
    " ",
  );

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && (node.modifiers?.some((modifier) => modifier.kind === kind) ?? false);
}

export const isStatic = (node: ts.Node): boolean => hasModifier(node, Kind.StaticKeyword);
export const isAmbient = (node: ts.Node): boolean => hasModifier(node, Kind.DeclareKeyword);

export function isFunctionNode(node: ts.Node): node is FunctionNode {
  return ts.isFunctionLike(node) && (node as FunctionNode).body !== undefined;
}

/** The node around the place where this one runs. A computed name and a decorator run outside their member. */
export function surroundingsOf(node: ts.Node): ts.Node {
  if (ts.isDecorator(node)) return ts.findAncestor(node, ts.isClassLike) ?? node.parent;
  return ts.isComputedPropertyName(node) ? node.parent.parent : node.parent;
}

export function isWrapper(node: ts.Node): node is ts.Node & { expression: ts.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isExpressionWithTypeArguments(node)
  );
}

/** The expression inside parentheses and type-level syntax. */
export function unwrap(expression: ts.Expression): ts.Expression {
  return isWrapper(expression) ? unwrap(expression.expression) : expression;
}

/** The outermost wrapper around an expression. */
export function wrapped(node: ts.Node): ts.Node {
  return isWrapper(node.parent) ? wrapped(node.parent) : node;
}

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  if (!ts.isBinaryExpression(node)) return false;
  return node.operatorToken.kind >= Kind.FirstAssignment && node.operatorToken.kind <= Kind.LastAssignment;
}

export function isUpdate(node: ts.Node): node is ts.PrefixUnaryExpression | ts.PostfixUnaryExpression {
  if (!ts.isPrefixUnaryExpression(node) && !ts.isPostfixUnaryExpression(node)) return false;
  return node.operator === Kind.PlusPlusToken || node.operator === Kind.MinusMinusToken;
}

export function isConst(declaration: ts.Node): boolean {
  return (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Constant) !== 0;
}

export const isUsing = ({ flags }: ts.Node): boolean => (flags & ts.NodeFlags.Using) !== 0;

export const isAwaitUsing = (node: ts.Node): boolean =>
  ts.isVariableDeclarationList(node) && (node.flags & ts.NodeFlags.BlockScoped) === ts.NodeFlags.AwaitUsing;

export function isVar(declaration: ts.Node): boolean {
  const root = ts.isBindingElement(declaration) ? ts.walkUpBindingElementsAndPatterns(declaration) : declaration;
  return ts.isVariableDeclarationList(root.parent) && (root.parent.flags & ts.NodeFlags.BlockScoped) === 0;
}

/** The parameters that take arguments: all but a `this` annotation. */
export function parametersOf(node: ts.SignatureDeclaration): readonly ts.ParameterDeclaration[] {
  return node.parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== "this");
}

/** The text after a documentation tag, which is empty for a bare tag, or undefined without one. */
export function tagOf(node: ts.Node, name: string): string | undefined {
  const comment = node.getSourceFile().text.slice(node.pos, node.getStart());
  return tagsIn(comment, name)[0];
}

/** A tag means nothing in the user's code. */
export function libraryTag(node: ts.Node, name: string): string | undefined {
  return sourceOf(node).isLibrary ? tagOf(node, name) : undefined;
}

export function namesGlobal(node: ts.Node, name: string): boolean {
  return ts.isIdentifier(node) && node.text === name && resolveName(name, node) === undefined;
}

export function tagsIn(comment: string, name: string): string[] {
  if (!comment.includes(`@${name}`)) return [];
  return [...comment.matchAll(new RegExp(`\\* *@${name}\\b([^\\r\\n]*?)(?:\\*/|$)`, "gm"))].map(([, text]) =>
    text.trim(),
  );
}

/** The property that a key names, when the syntax alone says so. */
export function constantKey(key: ts.Expression): string | undefined {
  const bare = unwrap(key);
  if (ts.isStringLiteralLike(bare)) return bare.text;
  if (!ts.isPropertyAccessExpression(bare) || !WELL_KNOWN_SYMBOLS.includes(bare.name.text)) return undefined;
  return namesGlobal(bare.expression, "Symbol") ? wellKnownSymbol(bare.name.text) : undefined;
}

/** The declarations of a `#name`, in the nearest class that has one. */
export function privateDeclarations(name: ts.PrivateIdentifier): ts.ClassElement[] {
  const declares = (member: ts.ClassElement): boolean =>
    member.name !== undefined && ts.isPrivateIdentifier(member.name) && member.name.text === name.text;
  const owner = ts.findAncestor(name, (node) => ts.isClassLike(node) && node.members.some(declares));
  return (owner as ts.ClassLikeDeclaration | undefined)?.members.filter(declares) ?? [];
}

/** A `#name` belongs to the nearest class that declares it, so two classes in one chain can each have their own. */
function privateName(name: ts.PrivateIdentifier): string {
  const owner = privateDeclarations(name)[0]?.parent;
  return `${HIDDEN}${name.text}@${owner?.pos}.${owner?.end}`;
}

export function propertyName(name: ts.PropertyName | ts.MemberName): string | undefined {
  if (ts.isPrivateIdentifier(name)) return privateName(name);
  if (ts.isNumericLiteral(name)) return `${Number(name.text)}`;
  return ts.isComputedPropertyName(name) ? constantKey(name.expression) : name.text;
}

type KeyFinder = (name: ts.PropertyName) => string | undefined;

const symbolAsName = (description: string | undefined): string => (description === undefined ? "" : `[${description}]`);

function nameAsText(name: ts.Node, keyOf: KeyFinder): string {
  if (ts.isMemberName(name)) return name.text;
  const key = ts.isPropertyName(name) ? (keyOf(name) ?? "") : "";
  return isSymbolName(key) ? symbolAsName(descriptionOf(key)) : key;
}

/** Whether a node declares a variable that a TypeScript namespace exports. */
export function isNamespaceVariable(node: ts.Node): node is ts.VariableDeclaration | ts.BindingElement {
  if (!ts.isVariableDeclaration(node) && !ts.isBindingElement(node)) return false;
  const isExported = (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export) !== 0;
  return isExported && ts.findAncestor(node, ts.isModuleBlock) !== undefined;
}

/** The name that JavaScript gives a function or class. */
export function inferredName(node: ts.NamedDeclaration, keyOf: KeyFinder = propertyName): string {
  const { parent } = wrapped(node);
  const value =
    (parent as ts.VariableDeclaration).initializer ??
    (parent as ts.ShorthandPropertyAssignment).objectAssignmentInitializer;
  const isNaming =
    isAssignment(parent) && parent.right === wrapped(node) && parent.operatorToken.kind !== Kind.PlusEqualsToken;
  // What a namespace exports is assigned to a property, which names nothing.
  const isNamed = value === wrapped(node) && !isNamespaceVariable(parent);
  const name = node.name ?? (isNamed ? (parent as ts.NamedDeclaration).name : isNaming ? parent.left : undefined);
  if (!name) return ts.isExportAssignment(parent) || hasModifier(node, Kind.DefaultKeyword) ? "default" : "";
  return (ts.isGetAccessor(node) ? "get " : ts.isSetAccessor(node) ? "set " : "") + nameAsText(name, keyOf);
}
