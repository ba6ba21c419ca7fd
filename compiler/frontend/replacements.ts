// A global of the library, or a member of one of its modules, is normally bound when compiling. Test doubles and
// adapters put their own in its place, so a name that the program's text stores on such an object is read from there
// instead. The library keeps the original.
import { ts } from "ts-morph";
import { memoize } from "../memoize.ts";
import { sourceOf } from "./sources.ts";
import { constantKey, Kind, unwrap } from "./syntax.ts";

/** The object and the name in `object.NAME = value` or `Object.defineProperty(object, "NAME", descriptor)`. */
function storeIn(node: ts.Node): [owner: ts.Expression, name: string | undefined] | undefined {
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === Kind.EqualsToken) {
    const target = unwrap(node.left);
    if (ts.isPropertyAccessExpression(target)) return [target.expression, target.name.text];
    return ts.isElementAccessExpression(target)
      ? [target.expression, constantKey(target.argumentExpression)]
      : undefined;
  }
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  const [target, key] = node.arguments;
  return node.expression.name.text === "defineProperty" && key ? [target, constantKey(key)] : undefined;
}

/** For each name, the expressions for the objects on which it is stored. */
export function storesByName(files: ts.SourceFile[]): Map<string, ts.Expression[]> {
  const stores = new Map<string, ts.Expression[]>();
  // Without recursion, since a long chain of operators is a deep tree.
  const pending: ts.Node[] = files.filter((file) => !sourceOf(file).isLibrary);
  for (let node = pending.pop(); node; node = pending.pop()) {
    const [owner, name] = storeIn(node) ?? [];
    if (owner && name !== undefined && unwrap(owner).kind !== Kind.ThisKeyword)
      memoize(stores, name, (): ts.Expression[] => []).push(owner);
    ts.forEachChild(node, (child) => void pending.push(child));
  }
  return stores;
}
