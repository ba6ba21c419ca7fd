// Whether a file is an ES module or CommonJS.
import { ts } from "ts-morph";
import { hasModifier, Kind } from "../syntax.ts";
import { isModuleExports, linksOf } from "./links.ts";
import { isTypeScriptPath, type Manifest } from "./resolution.ts";

/** A "hybrid" is TypeScript that `tsc` would turn into CommonJS. It is an ES module that also has CommonJS's names. */
export type Format = "module" | "commonjs" | "hybrid";

/** Whether the name and the package.json alone make a file an ES module. */
export function isDeclaredModule(path: string, { type }: Manifest): boolean {
  return /\.(m[jt]s|json)$/.test(path) || (type === "module" && !/\.c[jt]s$/.test(path));
}

const isExportEquals = (node: ts.Node): boolean => ts.isExportAssignment(node) && node.isExportEquals === true;

function exportsValue(node: ts.Statement): boolean {
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return false;
  if (!ts.isExportDeclaration(node)) return ts.isExportAssignment(node) || hasModifier(node, Kind.ExportKeyword);
  const list = node.exportClause;
  return !node.isTypeOnly && !(list && ts.isNamedExports(list) && list.elements.length === 0);
}

export function formatOf(file: ts.SourceFile, manifest: Manifest): Format {
  const { fileName, statements } = file;
  if (statements.some(isExportEquals)) return "commonjs";
  if (isDeclaredModule(fileName, manifest)) return "module";
  if (!isTypeScriptPath(fileName)) return ts.isExternalModule(file) ? "module" : "commonjs";
  const usesExports = linksOf(file).names.some((name) => name.text === "exports" || isModuleExports(name));
  return usesExports && !statements.some(exportsValue) ? "commonjs" : "hybrid";
}
