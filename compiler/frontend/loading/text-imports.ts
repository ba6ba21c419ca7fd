// `import text from "./file" with { type: "text" }`. Each such file gets a module that exists only in memory and exports
// its text as a literal, so nothing after the loader needs to know.
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ts } from "ts-morph";
import { noteInput } from "../../inputs.ts";
import type { Diagnostics } from "../../ir/diagnostic.ts";
import { siteOf } from "../sources.ts";

const MAX_TEXT_BYTES = 4 * 1024 * 1024;

interface Link {
  specifier: ts.StringLiteral;
  isText: boolean;
}

function isTextImport(statement: ts.Node): boolean {
  const type = (statement as ts.ImportDeclaration).attributes?.elements.find(({ name }) => name.text === "type")?.value;
  return type !== undefined && ts.isStringLiteral(type) && type.text === "text";
}

function linksOf(file: ts.SourceFile | undefined): Link[] {
  return (file?.statements ?? []).flatMap((statement) => {
    const isLink = ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement);
    if (!isLink || !statement.moduleSpecifier || !ts.isStringLiteral(statement.moduleSpecifier)) return [];
    return [{ specifier: statement.moduleSpecifier, isText: isTextImport(statement) }];
  });
}

/** As in a URL, a query is no part of the file's name. */
function pathOf(specifier: string, importer: string): string {
  return resolve(dirname(importer), specifier.replace(/\?.*/, ""));
}

function moduleFor(path: string): string {
  return `${path}.imported-text.ts`;
}

/** Throws a message for the user. */
function readText({ text: specifier }: ts.StringLiteral, file: ts.SourceFile): string {
  if (!/^\.{0,2}\//.test(specifier)) throw new Error("it is not a path");
  if (linksOf(file).some((link) => !link.isText && link.specifier.text === specifier)) {
    throw new Error("it is also imported as a module; add ?text to the name here");
  }
  const path = pathOf(specifier, file.fileName);
  noteInput(path);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error("there is no such file");
  if (stats.size > MAX_TEXT_BYTES) throw new Error("it is larger than 4 MB");
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new Error("it is not UTF-8");
  return new TextDecoder().decode(bytes);
}

/** Adds the modules for a file's text imports to `sources`, by their paths. */
export function addTextModules(sources: Map<string, string>, file: ts.SourceFile, diagnostics: Diagnostics): void {
  for (const { specifier } of linksOf(file).filter(({ isText }) => isText)) {
    let text = "";
    try {
      text = readText(specifier, file);
    } catch (error) {
      const message = `${specifier.text} cannot be imported as text: ${(error as Error).message}.`;
      diagnostics.report(siteOf(specifier), "module", message, "Give the relative path of a UTF-8 file.");
    }
    // The loader would take U+FFFD for a sign that the module is not UTF-8.
    const source = `export default ${JSON.stringify(text).replaceAll("\ufffd", "\\ufffd")} as string;`;
    sources.set(moduleFor(pathOf(specifier.text, file.fileName)), source);
  }
}

/** The module that stands for a specifier, if it is that of a text import. */
export function textModuleBehind(specifier: ts.StringLiteralLike): string | undefined {
  return specifier.parent && isTextImport(specifier.parent)
    ? moduleFor(pathOf(specifier.text, specifier.getSourceFile().fileName))
    : undefined;
}
