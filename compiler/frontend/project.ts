// Loads the user's program and reports TypeScript's own errors.

import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { ts } from "ts-morph";
import { type Diagnostics, diagnosticAt } from "../ir/diagnostic.ts";
import type { Site } from "../ir/ir.ts";
import { configurationOf } from "./configuration.ts";
import { checkEarlyErrors } from "./loading/early-errors.ts";
import { isDeclaredModule } from "./loading/formats.ts";
import { compilerHost, disk, parse, type Sources } from "./loading/host.ts";
import { Loader } from "./loading/loader.ts";
import { isTypeScriptPath, Resolver } from "./loading/resolution.ts";
import { syntaxErrors } from "./loading/syntax-errors.ts";
import { addTextModules, textModuleBehind } from "./loading/text-imports.ts";
import { isLibraryPath, sourceOf } from "./sources.ts";

/** A package without declarations is no error. All that it exports has the type `any`. */
const NO_DECLARATIONS = 7016;

function report(diagnostics: Diagnostics, found: readonly ts.Diagnostic[], fallback: string): void {
  for (const { file, start = 0, length = 0, code, messageText } of found) {
    const source = file ? sourceOf(file) : startOf(fallback).source;
    const message = ts.flattenDiagnosticMessageText(messageText, "\n");
    diagnostics.add(diagnosticAt({ source, start, end: start + length }, `TS${code}`, message));
  }
}

function checkEncoding(file: ts.SourceFile, diagnostics: Diagnostics): boolean {
  const start = file.text.search(/[\ufffd\0]/);
  if (start < 0 || (file.text[start] !== "\0" && isUtf8(readFileSync(file.fileName)))) return true;
  const site = { source: sourceOf(file), start, end: start + 1 };
  diagnostics.report(site, "encoding", "This file is not UTF-8 text.", "Save it with the UTF-8 encoding.");
  return false;
}

/** The type checker and the lowering both recurse, and would overflow the stack. */
const MAX_NESTING = 600;

/** How deep the groups of a regular expression literal go. */
function groupDepthOf(node: ts.Node): number {
  if (!ts.isRegularExpressionLiteral(node)) return 0;
  let depth = 0;
  let deepest = 0;
  for (const character of node.text.replace(/\\.|\[(?:\\.|[^\\\]])*\]/g, "")) {
    if (character === "(") deepest = Math.max(deepest, ++depth);
    else if (character === ")") depth--;
  }
  return deepest;
}

function checkNesting(file: ts.SourceFile, diagnostics: Diagnostics): boolean {
  const tooDeep = (node: ts.Node, depth: number): ts.Node | undefined =>
    depth + groupDepthOf(node) > MAX_NESTING ? node : ts.forEachChild(node, (child) => tooDeep(child, depth + 1));
  const node = tooDeep(file, 0);
  if (node) reportNesting({ source: sourceOf(file), start: node.end - 1, end: node.end }, diagnostics);
  return node === undefined;
}

function reportNesting(site: Site, diagnostics: Diagnostics): void {
  const message = `The program nests expressions or statements more than ${MAX_NESTING} levels deep.`;
  diagnostics.report(site, "limit", message, "Name the parts, or put a long chain in an array.");
}

function startOf(path: string): Site {
  return {
    source: { path, isLibrary: false, isTyped: false, lineCount: 1, locate: () => ({ line: 1, column: 1 }) },
    start: 0,
    end: 0,
  };
}

function userFiles(program: ts.Program): ts.SourceFile[] {
  return program.getSourceFiles().filter((file) => !file.isDeclarationFile && !isLibraryPath(file.fileName));
}

/** TypeScript would take a file with no import or export for a script. */
function parseSource(path: string, text: string, resolver: Resolver): ts.SourceFile {
  const file = parse(path, text);
  if (ts.isExternalModule(file) || path.endsWith(".json")) return file;
  const isModule = isTypeScriptPath(path) || isDeclaredModule(path, resolver.manifestOf(path));
  return isModule ? parse(path, `${text}\nexport {};`) : file;
}

function sourcesFor(resolver: Resolver, diagnostics: Diagnostics): Sources {
  const texts = new Map<string, string>();
  return {
    moduleBehind: textModuleBehind,
    read(path) {
      const text = texts.get(path) ?? disk.readFile(path);
      const file = text === undefined ? undefined : parseSource(path, text, resolver);
      if (file) addTextModules(texts, file, diagnostics);
      return file;
    },
  };
}

export interface LoadedProgram {
  program: ts.Program;
  entry: ts.SourceFile;
  loader: Loader;
}

/** Returns nothing when the text cannot be parsed. Type errors leave enough to find unsupported constructs too. */
export function loadProgram(entryPath: string, diagnostics: Diagnostics): LoadedProgram | undefined {
  const { options, declarations, path, errors } = configurationOf(entryPath);
  report(diagnostics, errors, path);
  const resolver = new Resolver(options, disk);
  let program: ts.Program;
  try {
    const host = compilerHost(options, sourcesFor(resolver, diagnostics));
    program = ts.createProgram({ rootNames: [...declarations, entryPath], options, host });
  } catch (error) {
    // The parser itself ran out of stack.
    if (!(error instanceof RangeError)) throw error;
    reportNesting(startOf(entryPath), diagnostics);
    return undefined;
  }
  const entry = program.getSourceFile(entryPath) as ts.SourceFile;

  const files = userFiles(program);
  const readable = files.filter((file) => checkEncoding(file, diagnostics) && checkNesting(file, diagnostics));
  const unparsed = readable.flatMap((file) => syntaxErrors(file, program.getSyntacticDiagnostics(file)));
  report(diagnostics, unparsed, entryPath);
  if (unparsed.length > 0 || readable.length < files.length) return undefined;
  if (!checkEarlyErrors(files, diagnostics)) return undefined;

  // A package was checked by its authors, under options that may differ from these.
  for (const file of files.filter((file) => file === entry || !file.fileName.includes("/node_modules/"))) {
    // The checker would hold sloppy code to the rules of strict mode.
    if (!ts.isExternalModule(file) && !options.checkJs) continue;
    const errors = program.getSemanticDiagnostics(file).filter(({ code }) => code !== NO_DECLARATIONS);
    report(diagnostics, errors, entryPath);
  }
  const loader = new Loader(program, resolver, entryPath);
  return { program, entry: isLibraryPath(entryPath) ? entry : (loader.load(entryPath) as ts.SourceFile), loader };
}
