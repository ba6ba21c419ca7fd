import { ts } from "ts-morph";
import { memoize } from "../memoize.ts";
import { statementsOf } from "./scopes.ts";

const known = new WeakMap<ts.Node, boolean>();

function asksForStrict(body: ts.Node): boolean {
  for (const statement of statementsOf(body)) {
    if (!ts.isExpressionStatement(statement) || !ts.isStringLiteral(statement.expression)) break;
    if (statement.expression.getText().slice(1, -1) === "use strict") return true;
  }
  return false;
}

/** Whether code is CommonJS JavaScript that is outside every class and under no "use strict". */
export function isSloppy(node: ts.Node): boolean {
  if (ts.isClassLike(node)) return false;
  if (ts.isSourceFile(node)) return memoize(known, node, () => !ts.isExternalModule(node) && !asksForStrict(node));
  if (!ts.isFunctionLike(node)) return isSloppy(node.parent);
  const { body } = node as ts.FunctionLikeDeclaration;
  return memoize(known, node, () => isSloppy(node.parent) && !(body && asksForStrict(body)));
}
