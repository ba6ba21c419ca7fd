// The class fields that Babel, esbuild and others have turned into calls such as `_defineProperty(this, "size", 0)`.
// Taken as any other code, they would pass every instance and every value through one computed key.
//
// A call counts only if it stands where a field would be set up, and the function has the known text of the helper.
import { ts } from "ts-morph";
import { memoize } from "../memoize.ts";
import { resolveName } from "./scopes.ts";
import { Kind } from "./syntax.ts";
import { isSetOnce, variablesOf } from "./variables.ts";

export interface CompiledField {
  name: string;
  target: ts.Expression;
  /** Undefined for a field that was declared without one. */
  initializer: ts.Expression | undefined;
}

const PERMISSIONS = "enumerable:true,configurable:true,writable:true";
const DEFINITION = `Object.defineProperty(O,K,{value:V,${PERMISSIONS}})`;
const BRANCHES = `if(KinO){${DEFINITION}}else{O[K]=V}returnO`;
const FORWARDING = `<KinO?<Object.defineProperty>(O,K,{${PERMISSIONS},value:V}):O[K]=V>(O,typeofK!=="symbol"?K+"":K,V)`;
/** As `outlineOf` gives them. */
const HELPER_BODIES = [
  `{return(K=T(K))inO?${DEFINITION}:O[K]=V,O}`,
  `{K=T(K)${BRANCHES}}`,
  `{${BRANCHES}}`,
  FORWARDING,
  `{${FORWARDING}returnV}`,
];
/** How many helpers one of these goes through. */
const MAX_DEPTH = 2;

/**
 * A node's text without spaces, semicolons or the parentheses that a formatter puts after `:`. O, K and V stand for the
 * parameters, and T for what converts a key. Another helper's outline is in angle brackets.
 */
function outlineOf(node: ts.Node, parameters: string[], depth: number): string {
  if (ts.isParenthesizedExpression(node) && ts.isConditionalExpression(node.parent) && node.parent.whenFalse === node)
    return outlineOf(node.expression, parameters, depth);
  const parts = node.getChildren();
  if (parts.length > 0) return parts.map((part) => outlineOf(part, parameters, depth)).join("");
  const [text, { parent }] = [node.getText(), node];
  if (!ts.isIdentifier(node)) return text === ";" ? "" : text;
  if ((ts.isPropertyAssignment(parent) || ts.isPropertyAccessExpression(parent)) && parent.name === node) return text;
  const label = ts.isShorthandPropertyAssignment(parent) ? `${text}:` : "";
  if (parameters.includes(text)) return label + "OKV"[parameters.indexOf(text)];
  if (/^_?to_?property_?key$/i.test(text)) return "T";
  const declaration = resolveName(text, node)?.declaration;
  return !declaration ? text : depth < MAX_DEPTH ? `<${outlineOfHelper(declaration, depth + 1)}>` : "?";
}

function outlineOfHelper(declaration: ts.Node, depth: number): string {
  const code = isSetOnce(declaration) ? (declaration.initializer as ts.Expression) : declaration;
  if (ts.isPropertyAccessExpression(code)) return outlineOf(code, [], depth);
  if (!ts.isFunctionDeclaration(code) && !ts.isArrowFunction(code)) return "?";
  if (!code.body || code.asteriskToken || code.modifiers || variablesOf(code).isReassigned(code)) return "?";
  const parameters = code.parameters.map((parameter) => parameter.getText());
  return outlineOf(code.body, parameters, depth).replaceAll("!0", "true");
}

const helpers = new WeakMap<ts.Node, boolean>();

function namesHelper(callee: ts.Expression): boolean {
  if (!ts.isIdentifier(callee) || !/^_+(define_?property|publicField)/i.test(callee.text)) return false;
  const helper = resolveName(callee.text, callee)?.declaration;
  if (!helper || variablesOf(callee).withsAround(callee)) return false;
  return memoize(helpers, helper, () => HELPER_BODIES.includes(outlineOfHelper(helper, 0)));
}

function fieldIn(statement: ts.Node): CompiledField | undefined {
  if (!ts.isExpressionStatement(statement) || !ts.isCallExpression(statement.expression)) return undefined;
  const { expression, arguments: args } = statement.expression;
  const [target, key, value] = args;
  if (!key || args.length > 3 || target.kind !== Kind.ThisKeyword || args.some(ts.isSpreadElement)) return undefined;
  if (!ts.isStringLiteral(key) || !/^[a-z_$][\w$]*$/i.test(key.text) || !namesHelper(expression)) return undefined;
  return { name: key.text, target, initializer: value?.getText() === "void 0" ? undefined : value };
}

const callsSuper = (statement: ts.Statement): boolean =>
  ts.isExpressionStatement(statement) &&
  ts.isCallExpression(statement.expression) &&
  statement.expression.expression.kind === Kind.SuperKeyword;

/** The field that a statement sets up, if only the call of `super` and other such fields come before it. */
export function compiledField(statement: ts.Node): CompiledField | undefined {
  const { parent: body } = statement;
  const field = ts.isBlock(body) && ts.isConstructorDeclaration(body.parent) ? fieldIn(statement) : undefined;
  if (!field) return undefined;
  const { statements } = body as ts.Block;
  const earlier = statements.slice(0, statements.indexOf(statement as ts.Statement));
  return earlier.every((other) => callsSuper(other) || fieldIn(other)) ? field : undefined;
}
