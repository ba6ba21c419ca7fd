// Questions about the syntax of a class.
import { ts } from "ts-morph";
import { hasModifier, isAmbient, isFunctionNode, isStatic, Kind } from "./syntax.ts";

export type Method = ts.MethodDeclaration | ts.AccessorDeclaration;

export function constructorOf(node: ts.ClassLikeDeclaration): ts.ConstructorDeclaration | undefined {
  return node.members.filter(ts.isConstructorDeclaration).find(({ body }) => body);
}

export function parameterProperties(node: ts.ClassLikeDeclaration): ts.ParameterPropertyDeclaration[] {
  return (
    constructorOf(node)?.parameters.filter((parameter) =>
      ts.isParameterPropertyDeclaration(parameter, parameter.parent),
    ) ?? []
  );
}

export function heritageOf(node: ts.ClassLikeDeclaration): ts.Expression | undefined {
  return node.heritageClauses?.find(({ token }) => token === Kind.ExtendsKeyword)?.types[0].expression;
}

export const isMethod = (node: ts.Node): node is Method => isFunctionNode(node) && !ts.isConstructorDeclaration(node);

/** A field that exists at run time, and is not only a type. */
export function isField(node: ts.Node): node is ts.PropertyDeclaration {
  return ts.isPropertyDeclaration(node) && !isAmbient(node) && !hasModifier(node, Kind.AbstractKeyword);
}

export const instanceFields = (node: ts.ClassLikeDeclaration): ts.PropertyDeclaration[] =>
  node.members.filter(isField).filter((field) => !isStatic(field));

export const roleOf = (method: ts.Node): "getter" | "setter" | "method" =>
  ts.isGetAccessor(method) ? "getter" : ts.isSetAccessor(method) ? "setter" : "method";

export const decoratorsOf = (node: ts.Node): readonly ts.Decorator[] =>
  (ts.canHaveDecorators(node) && ts.getDecorators(node)) || [];

export function isDecorated(node: ts.ClassLikeDeclaration): boolean {
  const parameters = node.members.flatMap((member) => (ts.isFunctionLike(member) ? [...member.parameters] : []));
  return [node, ...node.members, ...parameters].some((part) => decoratorsOf(part).length > 0);
}

/** An `accessor` field, which is a getter and a setter of a hidden field. */
export const isAutoAccessor = (node: ts.Node): boolean => hasModifier(node, Kind.AccessorKeyword);

/**
 * Whether code runs at most once, and can see no variable but a module's. A decorated class does not count, since its
 * members cannot find it under its name.
 */
export function isAtTopLevel(node: ts.Node): boolean {
  if (ts.isClassLike(node) && isDecorated(node)) return false;
  const hasScope = (outer: ts.Node): boolean =>
    ts.isBlock(outer) ||
    ts.isCaseBlock(outer) ||
    ts.isFunctionLike(outer) ||
    ts.isClassLike(outer) ||
    ts.isIterationStatement(outer, false);
  return ts.findAncestor(node.parent, hasScope) === undefined;
}

function some(node: ts.Node, isWanted: (part: ts.Node) => boolean): boolean {
  if (ts.isFunctionLike(node) && !ts.isArrowFunction(node)) return false;
  return isWanted(node) || (ts.forEachChild(node, (child) => some(child, isWanted)) ?? false);
}

const isSuperCall = (node: ts.Node): node is ts.CallExpression =>
  ts.isCallExpression(node) && node.expression.kind === Kind.SuperKeyword;

/** Whether a subclass's constructor calls `super` exactly once, before anything that needs the instance. */
export function callsSuperPlainly(node: ts.ClassLikeDeclaration): boolean {
  const declared = constructorOf(node);
  if (!declared?.body || !heritageOf(node)) return true;
  const { statements } = declared.body;
  const at = statements.findIndex(
    (statement) => ts.isExpressionStatement(statement) && isSuperCall(statement.expression),
  );
  if (at < 0) return false;
  const call = (statements[at] as ts.ExpressionStatement).expression as ts.CallExpression;
  const needsInstance = (part: ts.Node): boolean => part.kind === Kind.ThisKeyword || part.kind === Kind.SuperKeyword;
  const before = [...declared.parameters, ...statements.slice(0, at), ...call.arguments];
  if (
    before.some((part) => some(part, needsInstance)) ||
    statements.slice(0, at).some((part) => returns(part, () => true))
  )
    return false;
  return !statements.slice(at + 1).some((statement) => some(statement, isSuperCall));
}

function returns(node: ts.Node, isWanted: (value: ts.Expression | undefined) => boolean): boolean {
  if (ts.isFunctionLike(node)) return false;
  return ts.isReturnStatement(node)
    ? isWanted(node.expression)
    : (ts.forEachChild(node, (child) => returns(child, isWanted)) ?? false);
}

/** Whether a constructor has a `return` with a value other than `this`. */
export function returnsOther(node: ts.ClassLikeDeclaration): boolean {
  const body = constructorOf(node)?.body;
  return body !== undefined && returns(body, (value) => value !== undefined && value.kind !== Kind.ThisKeyword);
}
