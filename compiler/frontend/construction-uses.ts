// Lists what a constructor does with `this`, for passes/flow/construction.ts. Reading a field and assigning to one
// are followed. Any other use of `this` may let other code see the instance.
import { ts } from "ts-morph";
import type { UseOfThis } from "../ir/ir.ts";
import { compiledField } from "./compiled-fields.ts";
import { isAssignment, Kind, propertyName, unwrap, wrapped } from "./syntax.ts";

const ESCAPE: UseOfThis = { kind: "escape" };

/** The field that `this.name` names. */
function ownField(node: ts.Node): string | undefined {
  return ts.isPropertyAccessExpression(node) && node.expression.kind === Kind.ThisKeyword
    ? propertyName(node.name)
    : undefined;
}

/** Subclasses of Error often set their prototype again, for ES5's sake. This gives the prototype's expression. */
export function repairedPrototype(node: ts.Node): string | undefined {
  if (!ts.isCallExpression(node) || node.arguments.length !== 2 || node.arguments[0].kind !== Kind.ThisKeyword)
    return undefined;
  const text = node.expression.getText() === "Object.setPrototypeOf" ? node.arguments[1].getText() : "";
  return /^[\w$.]+\.prototype$/.test(text) && !text.startsWith("this") ? text : undefined;
}

const isStore = (use: UseOfThis): use is UseOfThis & { kind: "assign" | "mayAssign" } =>
  use.kind === "assign" || use.kind === "mayAssign";

/** A field that both branches assign is surely assigned. */
function afterBranches(branches: UseOfThis[][]): UseOfThis[] {
  if (branches.flat().includes(ESCAPE)) return [ESCAPE];
  const reads = branches.flatMap((uses) =>
    uses.filter(
      (use, at) =>
        use.kind === "read" &&
        !uses
          .slice(0, at)
          .some((earlier) => earlier.kind === "assign" && earlier.name === use.name && !earlier.holdsThis),
    ),
  );
  const [first, second] = branches.map((uses) => uses.filter(isStore));
  if ([...first, ...second].some(({ holdsThis }) => holdsThis)) return [ESCAPE];
  const common = first.filter(
    ({ kind, name }) => kind === "assign" && second.some((other) => other.kind === kind && other.name === name),
  );
  const isAlike = [first, second].every(
    (stores) => stores.length === common.length && stores.every(({ name }, at) => name === common[at].name),
  );
  const possible = isAlike ? [] : [...first, ...second].map((store): UseOfThis => ({ ...store, kind: "mayAssign" }));
  return [...reads, ...possible, ...common];
}

/** An arrow function that goes straight into a field can only be reached by reading that field. */
export function usesOfValue(
  value: ts.Expression,
  isOnlyStored: boolean,
  isSure = true,
): { uses: UseOfThis[]; holdsThis: boolean } {
  const uses = usesOf(value, isSure);
  const holdsThis = isOnlyStored && ts.isArrowFunction(unwrap(value)) && uses.length > 0;
  return { uses: holdsThis ? [] : uses, holdsThis };
}

function inChildren(node: ts.Node, isSure: boolean): UseOfThis[] {
  const uses: UseOfThis[] = [];
  ts.forEachChild(node, (child) => void uses.push(...usesOf(child, isSure)));
  return uses;
}

function mentionsThis(node: ts.Node): boolean {
  return (
    node.kind === Kind.ThisKeyword || node.kind === Kind.SuperKeyword || (ts.forEachChild(node, mentionsThis) ?? false)
  );
}

/** `isSure` says that the node runs unless an exception has been thrown. */
export function usesOf(node: ts.Node, isSure = true): UseOfThis[] {
  if (ts.isArrowFunction(node) || ts.isClassLike(node)) return mentionsThis(node) ? [ESCAPE] : [];
  if (ts.isFunctionLike(node)) return node.name ? usesOf(node.name, false) : [];
  if (ts.isTypeNode(node) || repairedPrototype(node) !== undefined) return [];
  if (ts.isCallExpression(node) && node.expression.kind === Kind.SuperKeyword)
    return node.arguments.flatMap((argument) => usesOf(argument, false));
  if (node.kind === Kind.ThisKeyword || node.kind === Kind.SuperKeyword || ts.isReturnStatement(node)) return [ESCAPE];
  const field = compiledField(node);
  if (field) {
    const { uses = [], holdsThis } = field.initializer ? usesOfValue(field.initializer, true) : {};
    return [...uses, { kind: field.initializer ? "define" : "declare", name: field.name, attributes: 0, holdsThis }];
  }
  const read = ownField(node);
  if (read !== undefined) {
    const { parent } = wrapped(node);
    const isCalled =
      (ts.isCallExpression(parent) && parent.expression === wrapped(node)) || ts.isTaggedTemplateExpression(parent);
    return [isCalled ? ESCAPE : { kind: "read", name: read }];
  }
  const name = isAssignment(node) && node.operatorToken.kind === Kind.EqualsToken ? ownField(node.left) : undefined;
  if (name !== undefined) {
    const { uses, holdsThis } = usesOfValue(
      (node as ts.BinaryExpression).right,
      ts.isExpressionStatement(node.parent),
      isSure,
    );
    return [...uses, { kind: isSure ? "assign" : "mayAssign", name, holdsThis }];
  }
  if (isSure && ts.isIfStatement(node) && node.elseStatement) {
    return [
      ...usesOf(node.expression, false),
      ...afterBranches([usesOf(node.thenStatement), usesOf(node.elseStatement)]),
    ];
  }
  const isSequence =
    ts.isBlock(node) ||
    ts.isExpressionStatement(node) ||
    (ts.isBinaryExpression(node) && node.operatorToken.kind === Kind.CommaToken);
  const uses = inChildren(node, isSure && isSequence);
  // A loop may read, in its next turn, a field into which it has put an arrow function.
  return ts.isIterationStatement(node, false) && uses.some((use) => isStore(use) && use.holdsThis) ? [ESCAPE] : uses;
}

export function usesOfFunction({ parameters, body }: ts.FunctionLikeDeclaration): UseOfThis[] {
  return [
    ...parameters.flatMap(({ name, initializer }) =>
      [name, initializer].flatMap((part) => (part ? usesOf(part, false) : [])),
    ),
    ...usesOf(body as ts.Node),
  ];
}
