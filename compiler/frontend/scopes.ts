// Finds the declaration that a name refers to. It needs no type checker, so it serves the library too.
import { ts } from "ts-morph";
import { memoize } from "../memoize.ts";
import { homeOfName, impliedVar } from "./block-functions.ts";
import { sharedName } from "./merging.ts";
import { isSloppy } from "./strictness.ts";
import { isAmbient, isConst, isFunctionNode, isVar, surroundingsOf } from "./syntax.ts";

export type Scope = Map<string, ts.Declaration>;

const scopes = new WeakMap<ts.Node, Scope>();

export function declareNames(
  scope: Scope,
  declaration: ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement,
): void {
  const { name } = declaration;
  if (!ts.isIdentifier(name)) {
    for (const element of name.elements) if (ts.isBindingElement(element)) declareNames(scope, element);
  } else if (!scope.has(name.text)) {
    scope.set(name.text, declaration);
  }
}

function declareImports(scope: Scope, clause: ts.ImportClause): void {
  const bindings = clause.namedBindings;
  const named = bindings === undefined ? [] : ts.isNamedImports(bindings) ? bindings.elements : [bindings];
  for (const declaration of [clause, ...named]) {
    if (declaration.name && !ts.isTypeOnlyImportDeclaration(declaration)) scope.set(declaration.name.text, declaration);
  }
}

/** Whether a namespace holds more than types. */
export function isInstantiated({ body }: ts.ModuleDeclaration): boolean {
  if (body === undefined || !ts.isModuleBlock(body))
    return body !== undefined && isInstantiated(body as ts.ModuleDeclaration);
  const isType = (node: ts.Node): boolean =>
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    (ts.isModuleDeclaration(node) && !isInstantiated(node));
  return !body.statements.every(isType);
}

function declareStatement(scope: Scope, node: ts.Node): void {
  if (ts.isFunctionDeclaration(node)) {
    if (node.name && (node.body || isAmbient(node))) scope.set(node.name.text, node);
  } else if (isAmbient(node)) {
    return;
  } else if (ts.isVariableStatement(node)) {
    declareStatement(scope, node.declarationList);
  } else if (ts.isVariableDeclarationList(node)) {
    for (const declaration of node.declarations) if (!isVar(declaration)) declareNames(scope, declaration);
  } else if (ts.isImportDeclaration(node)) {
    if (node.importClause) declareImports(scope, node.importClause);
  } else if (
    ts.isClassDeclaration(node) ||
    ts.isEnumDeclaration(node) ||
    (ts.isImportEqualsDeclaration(node) && !node.isTypeOnly) ||
    (ts.isModuleDeclaration(node) && isInstantiated(node))
  ) {
    if (node.name && !scope.has(node.name.text)) scope.set(node.name.text, node);
  }
}

function declareVars(scope: Scope, container: ts.Node): void {
  const text = container.getSourceFile().text.slice(container.pos, container.end);
  if (!(isSloppy(container) ? /\b(var|function)\b/ : /\bvar\b/).test(text)) return;
  const visit = (node: ts.Node): void => {
    const implied = impliedVar(node);
    if (implied) declareNames(scope, implied);
    const hasOwnVars = ts.isFunctionLike(node) || ts.isClassLike(node) || ts.isModuleDeclaration(node);
    if (hasOwnVars || ts.isExpression(node) || isAmbient(node)) return;
    if (ts.isVariableDeclaration(node) && isVar(node)) declareNames(scope, node);
    else ts.forEachChild(node, visit);
  };
  ts.forEachChild(container, visit);
}

export function statementsOf(node: ts.Node): readonly ts.Statement[] {
  if (ts.isCaseBlock(node)) return node.clauses.flatMap((clause) => clause.statements);
  return ts.isBlock(node) || ts.isSourceFile(node) || ts.isModuleBlock(node) ? node.statements : [];
}

/** A function's `var`s belong to its body, where the default values of its parameters cannot see them. */
export function holdsVars(node: ts.Node): boolean {
  if (!ts.isBlock(node)) return isModuleScope(node);
  return ts.isFunctionLike(node.parent) || ts.isClassStaticBlockDeclaration(node.parent);
}

/** What a node declares for the code inside it, apart from `var`s and an expression's own name. */
export function lexicalNamesOf(node: ts.Node): Scope {
  const scope: Scope = new Map();
  for (const statement of statementsOf(node)) declareStatement(scope, statement);
  if (isFunctionNode(node)) {
    // Sloppy code may repeat a name, which then means the last.
    for (const parameter of node.parameters.toReversed()) declareNames(scope, parameter);
  } else if (ts.isForStatement(node) || ts.isForOfStatement(node) || ts.isForInStatement(node)) {
    if (node.initializer) declareStatement(scope, node.initializer);
  } else if (ts.isCatchClause(node) && node.variableDeclaration) {
    declareNames(scope, node.variableDeclaration);
  }
  return scope;
}

/** The values that a node declares for the code inside it. */
export function scopeOf(node: ts.Node): Scope {
  return memoize(scopes, node, () => {
    const scope = lexicalNamesOf(node);
    if (holdsVars(node)) declareVars(scope, node);
    const isSelfNamed = ts.isFunctionExpression(node) || ts.isClassExpression(node);
    if (isSelfNamed && node.name && !scope.has(node.name.text)) scope.set(node.name.text, node);
    return scope;
  });
}

export interface Resolution {
  declaration: ts.Declaration;
  scope: ts.Node;
}

export function resolveName(name: string, from: ts.Node): Resolution | undefined {
  for (let scope: ts.Node | undefined = homeOfName(from); scope; scope = scope.parent) {
    // A method's computed name and its decorators are outside the method.
    if (ts.isComputedPropertyName(scope) || ts.isDecorator(scope)) scope = surroundingsOf(scope);
    const shared = ts.isModuleDeclaration(scope) || ts.isEnumDeclaration(scope) ? sharedName(name, scope) : undefined;
    if (shared) return shared;
    if (ts.isExpression(scope) && !ts.isFunctionLike(scope) && !ts.isClassExpression(scope)) continue;
    const declaration = scopeOf(scope).get(name);
    if (declaration) return { declaration, scope };
  }
  return undefined;
}

/** Whether a name cannot be assigned: a `const`, an import, a function expression's own name, or `undefined`. */
export function namesConstant(name: ts.Identifier): boolean {
  const declaration = resolveName(name.text, name)?.declaration;
  if (!declaration) return ["undefined", "NaN", "Infinity"].includes(name.text);
  const isImported = ts.findAncestor(declaration, ts.isImportDeclaration) !== undefined;
  return (
    isImported || isConst(declaration) || ts.isFunctionExpression(declaration) || ts.isClassExpression(declaration)
  );
}

export function isModuleScope(scope: ts.Node): boolean {
  return ts.isSourceFile(scope) || ts.isModuleBlock(scope);
}
