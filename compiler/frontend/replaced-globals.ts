// A global of the library is normally bound when compiling. Test doubles and adapters put their own in its place, so
// a name that the program's text stores on the global object is read from there instead. The library keeps the original.
import { ts } from "ts-morph";
import { sourceOf } from "./sources.ts";
import { constantKey, Kind, unwrap } from "./syntax.ts";

function isGlobalObject(expression: ts.Expression | undefined): boolean {
  const node = expression && unwrap(expression);
  return node !== undefined && ts.isIdentifier(node) && (node.text === "globalThis" || node.text === "global");
}

/** The name in `globalThis.NAME = value` or `Object.defineProperty(globalThis, "NAME", descriptor)`. */
function nameStoredBy(node: ts.Node): string | undefined {
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === Kind.EqualsToken) {
    const target = unwrap(node.left);
    if (ts.isPropertyAccessExpression(target)) return isGlobalObject(target.expression) ? target.name.text : undefined;
    const isKeyed = ts.isElementAccessExpression(target) && isGlobalObject(target.expression);
    return isKeyed ? constantKey(target.argumentExpression) : undefined;
  }
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return undefined;
  const [target, key] = node.arguments;
  const isDefining = node.expression.name.text === "defineProperty" && isGlobalObject(target);
  return isDefining && key ? constantKey(key) : undefined;
}

export function replacedGlobals(files: ts.SourceFile[]): Set<string> {
  const names = new Set<string>();
  // Without recursion, since a long chain of operators is a deep tree.
  const pending: ts.Node[] = files.filter((file) => !sourceOf(file).isLibrary && /\bglobal(This)?\b/.test(file.text));
  for (let node = pending.pop(); node; node = pending.pop()) {
    const name = nameStoredBy(node);
    if (name !== undefined) names.add(name);
    ts.forEachChild(node, (child) => void pending.push(child));
  }
  return names;
}
