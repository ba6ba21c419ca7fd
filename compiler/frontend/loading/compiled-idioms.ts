// The statements in which TypeScript, Babel and esbuild turn ES modules into CommonJS. Taken as any other code, they
// would pass every module's exports through one function, and the analysis could no longer tell those apart.
import { ts } from "ts-morph";
import { memoize } from "../../memoize.ts";
import { isAssignment, Kind, namesGlobal, unwrap } from "../syntax.ts";
import { isWritten } from "../variables.ts";
import { calleeName, linksOf } from "./links.ts";

const NAMESPACE_HELPERS = ["__importStar", "_interopRequireWildcard", "__toESM"];

/** `Object.defineProperty(exports, name, …)`, for the `__esModule` marker or for an enumerable getter. */
export interface ExportDefinition {
  name: string;
  getter: ts.FunctionExpression | undefined;
  /** Whether it comes before any code that could see `exports`. Otherwise, it replaces a plain property. */
  isAtBirth: boolean;
}

const definitions = new WeakMap<ts.SourceFile, Map<ts.Node, ExportDefinition>>();

/** The call that a helper makes a namespace of, by copying each property. */
export function madeIntoNamespace({
  expression,
  arguments: [first],
}: ts.CallExpression): ts.CallExpression | undefined {
  return first && ts.isCallExpression(first) && NAMESPACE_HELPERS.includes(calleeName(expression)) ? first : undefined;
}

function definitionIn(call: ts.Expression): Omit<ExportDefinition, "isAtBirth"> | undefined {
  if (!ts.isCallExpression(call) || call.arguments.length !== 3) return undefined;
  const callee = call.expression;
  const [target, key, descriptor] = call.arguments;
  if (!ts.isPropertyAccessExpression(callee) || callee.name.text !== "defineProperty") return undefined;
  if (!namesGlobal(callee.expression, "Object") || !namesGlobal(target, "exports")) return undefined;
  if (!ts.isStringLiteral(key) || !/^[a-z_$]/i.test(key.text) || !ts.isObjectLiteralExpression(descriptor))
    return undefined;
  const partNamed = (name: string): ts.Expression | undefined =>
    descriptor.properties.filter(ts.isPropertyAssignment).find((part) => part.name.getText() === name)?.initializer;
  const isTrue = (name: string): boolean => /^(true|!0)$/.test(partNamed(name)?.getText() ?? "");
  const { length } = descriptor.properties;
  if (key.text === "__esModule")
    return length === 1 && isTrue("value") ? { name: key.text, getter: undefined } : undefined;
  const getter = partNamed("get");
  const isGetter = length === 2 && isTrue("enumerable") && getter && ts.isFunctionExpression(getter);
  return isGetter ? { name: key.text, getter } : undefined;
}

/** The names in `exports.a = exports.b = void 0`. */
function reservedIn(node: ts.Expression): string[] {
  if (!isAssignment(node) || node.operatorToken.kind !== Kind.EqualsToken) return [];
  const { left, right } = node;
  const isExport = ts.isPropertyAccessExpression(left) && namesGlobal(left.expression, "exports");
  return isExport ? [left.name.text, ...reservedIn(unwrap(right))] : [];
}

function findDefinitions(file: ts.SourceFile): Map<ts.Node, ExportDefinition> {
  const found = new Map<ts.Node, ExportDefinition>();
  const { names } = linksOf(file);
  if (names.some((name) => name.text === "exports" && isWritten(name))) return found;
  const [reserved, defined] = [new Set<string>(), new Set<string>()];
  let isAtBirth = true;
  for (const statement of file.statements) {
    const expression = ts.isExpressionStatement(statement) ? statement.expression : undefined;
    const definition = expression && definitionIn(expression);
    if (
      definition &&
      !defined.has(definition.name) &&
      (isAtBirth || (definition.getter && reserved.has(definition.name)))
    )
      found.set(statement, { ...definition, isAtBirth });
    else isAtBirth &&= !names.some(({ pos, end }) => statement.pos <= pos && end <= statement.end);
    if (definition) defined.add(definition.name);
    else if (expression) for (const name of reservedIn(expression)) reserved.add(name);
  }
  return found;
}

/** By their statements. */
export function exportDefinitions(file: ts.SourceFile): Map<ts.Node, ExportDefinition> {
  return memoize(definitions, file, () => (file.text.includes("defineProperty") ? findDefinitions(file) : new Map()));
}
