// Finds the fields that a constructor surely assigns before anything can read them. Those never hold undefined, so
// a number field among them can be unboxed.
import { ts } from "ts-morph";
import { isStatic, Kind, propertyName } from "./syntax.ts";
import { thisContainer } from "./variables.ts";

export interface Progress {
  assigned: Set<string>;
  /** Whether other code may have seen the instance, after which no assignment counts. */
  hasEscaped: boolean;
}

/** The field that `this.name` names. */
export function ownField(node: ts.Node): string | undefined {
  return ts.isPropertyAccessExpression(node) && node.expression.kind === Kind.ThisKeyword
    ? propertyName(node.name)
    : undefined;
}

/** Subclasses of Error often repair their prototype for ES5's sake. Here it is right already. */
export function isPrototypeRepair(node: ts.Node): boolean {
  if (
    !ts.isCallExpression(node) ||
    node.arguments.length !== 2 ||
    node.expression.getText() !== "Object.setPrototypeOf"
  )
    return false;
  const container = thisContainer(node);
  const [object, prototype] = node.arguments.map((argument) => argument.getText());
  return (
    ts.isConstructorDeclaration(container) &&
    object === "this" &&
    [container.parent.name?.text, "new.target"].some((name) => prototype === `${name}.prototype`)
  );
}

function escapes(node: ts.Node, assigned: Set<string>): boolean {
  const field = ownField(node);
  if (field !== undefined)
    return !assigned.has(field) || (ts.isCallExpression(node.parent) && node.parent.expression === node);
  if (isPrototypeRepair(node)) return false;
  if (node.kind === Kind.ThisKeyword || node.kind === Kind.SuperKeyword) return true;
  if (ts.isReturnStatement(node) && ts.isConstructorDeclaration(ts.findAncestor(node, ts.isFunctionLike) ?? node))
    return true;
  return ts.forEachChild(node, (child) => escapes(child, assigned)) ?? false;
}

function assign(progress: Progress, field: string, value: ts.Expression): void {
  // An arrow function in a field can only be called through `this`, which counts as an escape by itself.
  progress.hasEscaped ||= !ts.isArrowFunction(value) && escapes(value, progress.assigned);
  if (!progress.hasEscaped) progress.assigned.add(field);
}

function follow(progress: Progress, statement: ts.Statement, fields: Set<string>): void {
  if (progress.hasEscaped) return;
  const expression = ts.isExpressionStatement(statement) ? statement.expression : statement;
  const isPlain = ts.isBinaryExpression(expression) && expression.operatorToken.kind === Kind.EqualsToken;
  const field = isPlain ? ownField(expression.left) : undefined;
  if (isPlain && field !== undefined && fields.has(field)) {
    assign(progress, field, expression.right);
  } else if (ts.isBlock(statement)) {
    for (const inner of statement.statements) follow(progress, inner, fields);
  } else if (
    ts.isIfStatement(statement) &&
    statement.elseStatement &&
    !escapes(statement.expression, progress.assigned)
  ) {
    const other = { assigned: new Set(progress.assigned), hasEscaped: false };
    follow(progress, statement.thenStatement, fields);
    follow(other, statement.elseStatement, fields);
    progress.assigned = new Set([...progress.assigned].filter((name) => other.assigned.has(name)));
    progress.hasEscaped ||= other.hasEscaped;
  } else if (!ts.isCallExpression(expression) || expression.expression.kind !== Kind.SuperKeyword) {
    progress.hasEscaped = escapes(statement, progress.assigned);
  }
}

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

/** Carries a base class's progress through this class's own set-up. `fields` has the inherited ones too. */
export function followConstruction(
  node: ts.ClassLikeDeclaration,
  inherited: Progress | undefined,
  fields: Set<string>,
): Progress {
  const progress = { assigned: new Set(inherited?.assigned), hasEscaped: inherited?.hasEscaped ?? false };
  if (!progress.hasEscaped) for (const { name } of parameterProperties(node)) progress.assigned.add(name.text);
  for (const member of node.members) {
    if (ts.isPropertyDeclaration(member) && member.initializer && !isStatic(member)) {
      assign(progress, propertyName(member.name) ?? "", member.initializer);
    }
  }
  const body = constructorOf(node)?.body;
  if (body) follow(progress, body, fields);
  return progress;
}

/** Whether a constructor has a `return` with a value other than `this`. */
export function returnsOther(node: ts.Node | undefined): boolean {
  if (!node || ts.isFunctionLike(node)) return false;
  if (ts.isReturnStatement(node)) return node.expression !== undefined && node.expression.kind !== Kind.ThisKeyword;
  return ts.forEachChild(node, returnsOther) ?? false;
}
