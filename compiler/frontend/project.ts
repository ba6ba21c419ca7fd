// Loads the user's program with ts-morph and reports TypeScript's own errors.

import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Project, ts } from "ts-morph";
import { type Diagnostics, diagnosticAt } from "../ir/diagnostic.ts";
import type { Site } from "../ir/ir.ts";
import { isDeclaredModule } from "./loading/formats.ts";
import { Loader } from "./loading/loader.ts";
import { isTypeScriptPath, Resolver } from "./loading/resolution.ts";
import { syntaxErrors } from "./loading/syntax-errors.ts";
import { addTextModules, withTextModules } from "./loading/text-imports.ts";
import { isLibraryPath, LIBRARY_ROOT, sourceOf } from "./sources.ts";

const LIBRARIES = [
  "lib.es2025.d.ts",
  "lib.esnext.disposable.d.ts",
  "lib.esnext.decorators.d.ts",
  "lib.esnext.array.d.ts",
];
const DEFAULTS: ts.CompilerOptions = { strict: true, jsx: ts.JsxEmit.Preserve, lib: LIBRARIES };

/** What must hold whatever a tsconfig.json says, since no JavaScript is written and modules are always bundled. */
const FORCED: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  allowJs: true,
  maxNodeModuleJsDepth: 0,
  resolveJsonModule: true,
  noEmit: true,
  skipLibCheck: true,
  composite: false,
  incremental: false,
  rootDir: undefined,
  types: [],
};

/** A package without declarations is no error. All that it exports has the type `any`. */
const NO_DECLARATIONS = 7016;

function report(diagnostics: Diagnostics, found: readonly ts.Diagnostic[], fallback: string): void {
  for (const { file, start = 0, length = 0, code, messageText } of found) {
    const source = file ? sourceOf(file) : startOf(fallback).source;
    const message = ts.flattenDiagnosticMessageText(messageText, "\n");
    diagnostics.add(diagnosticAt({ source, start, end: start + length }, `TS${code}`, message));
  }
}

function configuredOptions(entry: string, diagnostics: Diagnostics): ts.CompilerOptions {
  const path = ts.findConfigFile(dirname(entry), existsSync);
  if (path === undefined) return DEFAULTS;
  const readFile = (file: string): string => new TextDecoder().decode(readFileSync(file));
  const { config, error } = ts.readConfigFile(path, readFile);
  const host = { useCaseSensitiveFileNames: true, fileExists: existsSync, readFile, readDirectory: () => [entry] };
  const { options, errors } = ts.parseJsonConfigFileContent(
    { ...config, files: [entry] },
    host,
    dirname(path),
    {},
    path,
  );
  report(diagnostics, error ? [error] : errors, path);
  const useDefineForClassFields =
    options.useDefineForClassFields ?? (options.target ?? ts.ScriptTarget.ESNext) >= ts.ScriptTarget.ES2022;
  return { ...DEFAULTS, ...options, useDefineForClassFields, lib: [...(options.lib ?? []), ...LIBRARIES] };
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

function checkNesting(file: ts.SourceFile, diagnostics: Diagnostics): boolean {
  const tooDeep = (node: ts.Node, depth: number): ts.Node | undefined =>
    depth > MAX_NESTING ? node : ts.forEachChild(node, (child) => tooDeep(child, depth + 1));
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

/** ts-morph ignores `moduleDetection`, and would take a file with no import or export for a script. */
function makeModule(project: Project, file: ts.SourceFile, resolver: Resolver): void {
  const { fileName } = file;
  if (ts.isExternalModule(file) || fileName.endsWith(".json")) return;
  if (!isTypeScriptPath(fileName) && !isDeclaredModule(fileName, resolver.manifestOf(fileName))) return;
  project.createSourceFile(file.fileName, `${file.text}\nexport {};`, { overwrite: true });
}

export interface LoadedProgram {
  program: ts.Program;
  entry: ts.SourceFile;
  loader: Loader;
}

/** Returns nothing when the text cannot be parsed. Type errors leave enough to find unsupported constructs too. */
export function loadProgram(entryPath: string, diagnostics: Diagnostics): LoadedProgram | undefined {
  const options = configuredOptions(entryPath, diagnostics);
  const paths = { ...options.paths, "tsc2c:*": [join(LIBRARY_ROOT, "system/*.ts")] };
  const customConditions = ["node", ...(options.customConditions ?? [])];
  const compilerOptions = { ...options, ...FORCED, paths, customConditions };
  const project = new Project({ compilerOptions, resolutionHost: withTextModules });
  const resolver = new Resolver(compilerOptions, project.getModuleResolutionHost());
  project.addSourceFileAtPath(createRequire(import.meta.url).resolve("@types/node/index.d.ts"));
  try {
    makeModule(project, project.addSourceFileAtPath(entryPath).compilerNode, resolver);
    for (const file of userFiles(project.getProgram().compilerObject)) {
      addTextModules(project, file, diagnostics);
      makeModule(project, file, resolver);
    }
  } catch (error) {
    // The parser itself ran out of stack.
    if (!(error instanceof RangeError)) throw error;
    reportNesting(startOf(entryPath), diagnostics);
    return undefined;
  }
  const program = project.getProgram().compilerObject;
  const entry = project.getSourceFileOrThrow(entryPath).compilerNode;

  const files = userFiles(program);
  const readable = files.filter((file) => checkEncoding(file, diagnostics) && checkNesting(file, diagnostics));
  const unparsed = readable.flatMap((file) => syntaxErrors(file, program.getSyntacticDiagnostics(file)));
  report(diagnostics, unparsed, entryPath);
  if (unparsed.length > 0 || readable.length < files.length) return undefined;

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
