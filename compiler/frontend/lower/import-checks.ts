// The imports and exports that Node would refuse before it runs a module, and that no parser reports.
import { ts } from "ts-morph";
import { INVALID_HINT } from "../../ir/diagnostic.ts";
import type { Context } from "./context.ts";

export function checkLinks(context: Context, file: ts.SourceFile): void {
  const { modules } = context.bindings;
  for (const statement of file.statements) {
    if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) continue;
    for (const { name } of statement.attributes?.elements ?? []) {
      if (name.text !== "type" && name.text !== "resolution-mode")
        context.unsupported(name, "invalid", `The import attribute ${name.text} is unknown.`, INVALID_HINT);
    }
    const clause = ts.isExportDeclaration(statement) ? statement.exportClause : undefined;
    // In TypeScript such a name may be a type. In a package it may be something that the library lacks.
    if (!clause || !ts.isNamedExports(clause) || context.source.isPackage || /\.[cm]?tsx?$/.test(file.fileName))
      continue;
    for (const { name } of clause.elements) {
      if (!modules.exported(file, name.text))
        context.unsupported(name, "invalid", `The export ${name.text} names nothing.`, INVALID_HINT);
    }
  }
}
