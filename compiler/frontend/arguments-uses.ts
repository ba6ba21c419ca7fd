// How much of `arguments` a function needs. Most read its length and a few elements, which are then plain variables.
// Others only index it or pass its elements on, and an array serves. The rest get the object.
import { ts } from "ts-morph";
import { isSloppy } from "./strictness.ts";
import { type FunctionNode, parametersOf, wrapped } from "./syntax.ts";
import { isWritten } from "./variables.ts";

/** Past this, an element is not worth a parameter of its own. */
const MAX_POSITION = 8;

const COPIES_FIRST_ARGUMENT = /^(Array|Buffer)\.from$|(^|\.)_*[sS]lice\.call$/;

function accessOf(use: ts.Node): ts.AccessExpression | undefined {
  const node = wrapped(use);
  const { parent } = node;
  const isAccess = ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent);
  return isAccess && parent.expression === node ? parent : undefined;
}

function isChanged(access: ts.Node): boolean {
  return isWritten(access) || ts.isDeleteExpression(wrapped(access).parent);
}

/** `arguments.callee`, where it is the function itself. */
export function calleeReadBy(use: ts.Node): ts.Node | undefined {
  const access = isSloppy(use) ? accessOf(use) : undefined;
  const isCallee = access && ts.isPropertyAccessExpression(access) && access.name.text === "callee";
  return isCallee && !isChanged(access) ? access : undefined;
}

/** The part that a use only reads, if its text says which. */
export function partReadBy(use: ts.Node): { access: ts.Node; part: "length" | number } | undefined {
  const access = accessOf(use);
  if (!access || isChanged(access)) return undefined;
  if (ts.isPropertyAccessExpression(access))
    return access.name.text === "length" ? { access, part: "length" } : undefined;
  const part = ts.isNumericLiteral(access.argumentExpression) ? Number(access.argumentExpression.text) : Number.NaN;
  return Number.isInteger(part) && part <= MAX_POSITION ? { access, part } : undefined;
}

/** Whether a use cannot tell an array from the object. */
export function takesArray(use: ts.Node): boolean {
  const node = wrapped(use);
  const { parent } = node;
  const access = accessOf(use);
  if (access) return !isChanged(access) && (ts.isElementAccessExpression(access) || access.name.text === "length");
  if (ts.isSpreadElement(parent) || ts.isForOfStatement(parent)) return !isWritten(node);
  if (!ts.isCallExpression(parent) || !ts.isPropertyAccessExpression(parent.expression)) return false;
  const position = parent.arguments.indexOf(node as ts.Expression);
  if (position === 0) return COPIES_FIRST_ARGUMENT.test(parent.expression.getText());
  return position > 0 && position === parent.arguments.length - 1 && parent.expression.name.text === "apply";
}

/** The parameters that are the same places as the elements of `arguments`. */
export function mappedParameters(node: FunctionNode): readonly ts.ParameterDeclaration[] {
  const isSimple = ({ name, initializer, dotDotDotToken }: ts.ParameterDeclaration): boolean =>
    ts.isIdentifier(name) && !initializer && !dotDotDotToken;
  return isSloppy(node) && node.parameters.every(isSimple) ? parametersOf(node) : [];
}
