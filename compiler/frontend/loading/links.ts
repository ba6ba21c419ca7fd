// What a file's text says about the module systems: what it loads while it runs, and which of CommonJS's names it uses.
import { ts } from "ts-morph";
import { memoize } from "../../memoize.ts";
import { resolveName } from "../scopes.ts";
import { isVar, Kind, unwrap } from "../syntax.ts";
import { namesValue } from "../variables.ts";
import { candidatesOf } from "./name-patterns.ts";

export const COMMON_JS_NAMES = ["exports", "require", "module", "__filename", "__dirname"];

export interface Links {
  /** The literals given to `require`, or to what may be it under another name, as in a UMD wrapper or a bundle. */
  required: ts.StringLiteralLike[];
  /** The literals given to `import()`. */
  imported: ts.StringLiteralLike[];
  /** The uses of CommonJS's names that nothing but a top-level `var` hides. */
  names: ts.Identifier[];
  hasImportMeta: boolean;
}

const scanned = new WeakMap<ts.SourceFile, Links>();

/** The last name in a callee such as `a.b` or `(0, a.b)`. */
export function calleeName(callee: ts.Expression): string {
  const node = unwrap(callee);
  if (ts.isBinaryExpression(node)) return calleeName(node.right);
  return ts.isPropertyAccessExpression(node) ? node.name.text : ts.isIdentifier(node) ? node.text : "";
}

/** Whether an expression is `createRequire` of its own file's name. */
export function createsOwnRequire(node: ts.Node): boolean {
  if (!ts.isCallExpression(node) || !/createRequire/i.test(calleeName(node.expression))) return false;
  return /\b(import\.meta\.(url|filename)|__filename)\b/.test(node.arguments[0]?.getText() ?? "");
}

/** Whether a name is a constant that holds such a function. */
export function namesCreatedRequire(node: ts.Node): boolean {
  const declaration = ts.isIdentifier(node) ? resolveName(node.text, node)?.declaration : undefined;
  const value = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  return value !== undefined && createsOwnRequire(unwrap(value));
}

export function literalArgument({ arguments: [first] }: ts.CallExpression): ts.StringLiteralLike | undefined {
  const node = first && unwrap(first);
  return node && ts.isStringLiteralLike(node) ? node : undefined;
}

function mayRequire(callee: ts.Expression): boolean {
  const node = unwrap(callee);
  if (ts.isPropertyAccessExpression(node) && node.name.text === "resolve") return mayRequire(node.expression);
  return /require(\$\d+)?$/i.test(calleeName(node)) || createsOwnRequire(node) || namesCreatedRequire(node);
}

function isCommonJsName(node: ts.Identifier): boolean {
  if (!COMMON_JS_NAMES.includes(node.text) || !namesValue(node)) return false;
  const found = resolveName(node.text, node);
  return !found || (ts.isSourceFile(found.scope) && isVar(found.declaration));
}

export function linksOf(file: ts.SourceFile): Links {
  return memoize(scanned, file, () => {
    const links: Links = { required: [], imported: [], names: [], hasImportMeta: false };
    const visit = (node: ts.Node): void => {
      if (ts.isIdentifier(node)) {
        if (isCommonJsName(node)) links.names.push(node);
      } else if (ts.isCallExpression(node)) {
        const literal = literalArgument(node);
        const list =
          node.expression.kind === Kind.ImportKeyword
            ? links.imported
            : mayRequire(node.expression)
              ? links.required
              : undefined;
        list?.push(...(literal ? [literal] : candidatesOf(node)));
      } else if (ts.isExternalModuleReference(node)) {
        links.required.push(node.expression as ts.StringLiteral);
      } else if (ts.isMetaProperty(node)) {
        links.hasImportMeta ||= node.keywordToken === Kind.ImportKeyword;
      }
      if (!ts.isTypeNode(node) || ts.isExpressionWithTypeArguments(node)) ts.forEachChild(node, visit);
    };
    if (/require|import\s*[(.]|exports|module|__(file|dir)name/i.test(file.text)) visit(file);
    return links;
  });
}

export function isModuleExports(name: ts.Identifier): boolean {
  const { parent } = name;
  return name.text === "module" && ts.isPropertyAccessExpression(parent) && parent.name.text === "exports";
}

/** The names that an `import` or an `export` takes from a module, or undefined if it takes the module whole. */
export function namesImportedBy({ parent }: ts.Expression): string[] | undefined {
  const clause = ts.isImportDeclaration(parent) ? parent.importClause : undefined;
  const list = ts.isExportDeclaration(parent) ? parent.exportClause : clause?.namedBindings;
  const byDefault = clause?.name ? ["default"] : undefined;
  if (!list) return byDefault;
  if (!("elements" in list)) return undefined;
  return [...(byDefault ?? []), ...list.elements.map(({ name, propertyName }) => (propertyName ?? name).text)];
}
