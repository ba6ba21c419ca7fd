// The file behind each specifier. The type checker has the user's own files. A package's JavaScript is parsed here when
// it is first named, and the checker sees only its declarations.

import { isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { ts } from "ts-morph";
import { readInput } from "../../inputs.ts";
import type { Refusal } from "../../ir/diagnostic.ts";
import { memoize } from "../../memoize.ts";
import { builtInModule, isLibraryPath, libraryFile, siteOf, sourceOf } from "../sources.ts";
import { absentModule, detectExports, importFacade, REQUIRE_FACADE } from "./facades.ts";
import { type Format, formatOf, isDeclaredModule } from "./formats.ts";
import { hasJsx, withoutJsx } from "./jsx.ts";
import { namesImportedBy } from "./links.ts";
import { isTypeScriptPath, type Mechanism, type Resolver } from "./resolution.ts";
import { syntaxErrors } from "./syntax-errors.ts";
import { textModuleBehind } from "./text-imports.ts";

/** A file, or why there is none. */
export type Loaded = ts.SourceFile | string;

const NOT_FOUND = "Cannot find module";

export function namesBuiltIn(specifier: string): boolean {
  return isBuiltin(specifier) || specifier.startsWith("node:") || specifier.startsWith("tsc2c:");
}

const packageFolder = (path: string): string | undefined => /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];

/** Whether a module is asked for in a `try`, by code that is ready for its absence. */
function isProbe(specifier: ts.Node): boolean {
  const isTried = (node: ts.Node): boolean | "quit" =>
    ts.isFunctionLike(node) ? "quit" : ts.isBlock(node) && ts.isTryStatement(node.parent);
  return ts.findAncestor(specifier, isTried) !== undefined;
}

export class Loader {
  private readonly program: ts.Program;
  private readonly resolver: Resolver;
  private readonly ownPackage: string | undefined;
  private readonly files = new Map<string, Loaded>();
  private readonly bySpecifier = new Map<ts.Node, Loaded>();
  private readonly formats = new Map<ts.SourceFile, Format>();
  private readonly facades = new Map<string, ts.SourceFile>();
  private readonly facadeTargets = new Map<ts.SourceFile, ts.SourceFile>();
  /** The specifiers that were given a stand-in for a Node module. */
  readonly absences = new Set<ts.Node>();

  constructor(program: ts.Program, resolver: Resolver, entryPath: string) {
    this.program = program;
    this.resolver = resolver;
    this.ownPackage = packageFolder(entryPath);
  }

  formatOf(file: ts.SourceFile): Format {
    if (sourceOf(file).isLibrary) return "module";
    return memoize(this.formats, file, () => formatOf(file, this.resolver.manifestOf(file.fileName)));
  }

  /** Whether a file is an ES module of a package that promises that it only defines things. */
  isFreeOfEffects(file: ts.SourceFile): boolean {
    if (!sourceOf(file).isPackage || this.formatOf(file) !== "module" || this.facadeTargets.has(file)) return false;
    return this.resolver.manifestOf(file.fileName).sideEffects === false;
  }

  /** Whether the type checker knows a node. */
  isChecked(node: ts.Node): boolean {
    const file = node.getSourceFile();
    return isTypeScriptPath(file.fileName) && this.program.getSourceFile(file.fileName) === file;
  }

  /** What `import` finds, which is always an ES module. */
  imported(specifier: ts.Expression): ts.SourceFile | undefined {
    const found = memoize(this.bySpecifier, specifier, () => {
      const file = this.locate(specifier, "import");
      return typeof file !== "string" && this.formatOf(file) === "commonjs" ? this.facadeFor(file, specifier) : file;
    });
    return typeof found === "string" ? undefined : found;
  }

  required(specifier: ts.Expression): ts.SourceFile | undefined {
    const found = memoize(this.bySpecifier, specifier, () => this.locate(specifier, "require"));
    return typeof found === "string" ? undefined : found;
  }

  /** An ES module with a default export, as `require` gives it. */
  marked(file: ts.SourceFile): ts.SourceFile {
    return this.generate(`${file.fileName}?require`, REQUIRE_FACADE, "module", file);
  }

  /** Whether a specifier that gave no file names none. Otherwise, it names what cannot be compiled. */
  isUnresolved(specifier: ts.Expression): boolean {
    return this.bySpecifier.get(specifier) === NOT_FOUND;
  }

  /** Why a specifier gave no file. */
  refusal(specifier: ts.Expression): Refusal {
    const { text } = specifier as ts.StringLiteral;
    const [message, hint] = namesBuiltIn(text)
      ? [`The module ${text} is not supported.`, "docs/system.md lists the modules that are."]
      : this.isUnresolved(specifier)
        ? [`${NOT_FOUND} '${text}'`, "Install the package, or correct the path."]
        : [`${text} ${this.bySpecifier.get(specifier)}`, "Use a module that is plain JavaScript or TypeScript."];
    return { site: siteOf(specifier), problem: "module", message, hint };
  }

  private locate(specifier: ts.Expression, mechanism: Mechanism): Loaded {
    const { text } = specifier as ts.StringLiteral;
    const { path, isLibrary } = sourceOf(specifier);
    if (isLibrary && text.startsWith(".")) return libraryFile(resolve(dirname(path), text));
    if (namesBuiltIn(text)) return builtInModule(text) ?? this.standIn(specifier);
    const fixed = this.facadeTargets.get(specifier.getSourceFile());
    if (fixed) return fixed;
    const embedded = textModuleBehind(specifier as ts.StringLiteral);
    if (embedded !== undefined) return this.program.getSourceFile(embedded) ?? NOT_FOUND;
    const found = this.resolver.resolve(text, path, mechanism);
    return found === undefined ? NOT_FOUND : this.load(found);
  }

  load(path: string): Loaded {
    if (isLibraryPath(path)) return libraryFile(path);
    if (path.endsWith(".node")) return "is a native add-on, which cannot be compiled.";
    return memoize(this.files, path, () => {
      const parsed = this.program.getSourceFile(path) ?? this.parse(path);
      const file =
        typeof parsed !== "string" && /\.[jt]sx$/.test(path) && hasJsx(parsed) ? this.expandJsx(parsed) : parsed;
      if (typeof file !== "string")
        sourceOf(file).isPackage = ![undefined, this.ownPackage].includes(packageFolder(path));
      return file;
    });
  }

  private parse(path: string): Loaded {
    const isModule = isDeclaredModule(path, this.resolver.manifestOf(path));
    const file = parseUntyped(path, readInput(path), isModule);
    const [error] = syntaxErrors(file);
    if (!error) return file;
    const { line } = file.getLineAndCharacterOfPosition(error.start ?? 0);
    return `cannot be parsed, at line ${line + 1}: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`;
  }

  private expandJsx(written: ts.SourceFile): ts.SourceFile {
    const { text, original } = withoutJsx(written, this.program.getCompilerOptions());
    const file = parseUntyped(written.fileName, text, ts.isExternalModule(written));
    const { locate } = sourceOf(file);
    sourceOf(file).locate = (offset) => original(locate(offset));
    return file;
  }

  private generate(name: string, text: string, format: Format, target?: ts.SourceFile): ts.SourceFile {
    return memoize(this.facades, name, () => {
      const file = parseUntyped(name, text, format !== "commonjs");
      sourceOf(file).isPackage = true;
      this.formats.set(file, format);
      if (target) this.facadeTargets.set(file, target);
      return file;
    });
  }

  private standIn(specifier: ts.Expression): Loaded {
    const name = (specifier as ts.StringLiteral).text.replace(/^(node:)?/, "node:");
    const checker = this.program.getTypeChecker();
    const declared = checker.getAmbientModules().find((module) => module.name === `"${name}"`);
    if (!declared || !sourceOf(specifier).isPackage || isProbe(specifier)) return "is not supported.";
    const names = checker.getTypeOfSymbol(declared).getProperties();
    const callable = names.filter((member) => {
      const type = checker.getTypeOfSymbol(member);
      return type.getCallSignatures().length + type.getConstructSignatures().length > 0;
    });
    this.absences.add(specifier);
    const text = absentModule(
      `The module ${name} is not supported.`,
      callable.map((member) => member.name),
    );
    return this.generate(name, text, "commonjs");
  }

  private exportNames(file: ts.SourceFile): Set<string> {
    const names = new Set<string>();
    const files = new Set([file]);
    for (const current of files) {
      const { exports, reexports } = detectExports(current.text);
      for (const name of exports) names.add(name);
      for (const specifier of reexports) {
        const path = namesBuiltIn(specifier)
          ? undefined
          : this.resolver.resolve(specifier, current.fileName, "require");
        const next = path === undefined ? NOT_FOUND : this.load(path);
        if (typeof next !== "string") files.add(next);
      }
    }
    return names;
  }

  /** TypeScript may import any name that the declarations have, though Node would not detect it. */
  private facadeFor(file: ts.SourceFile, specifier: ts.Expression): ts.SourceFile {
    const names = this.exportNames(file);
    const isLenient = this.isChecked(specifier) || this.absences.has(specifier);
    const extra = isLenient ? (namesImportedBy(specifier) ?? []).filter((name) => !names.has(name)) : [];
    const honoursMarker = this.formatOf(specifier.getSourceFile()) !== "module" && this.isChecked(specifier);
    const name = `${file.fileName}?${[honoursMarker ? "interop" : "import", ...extra].join("&")}`;
    return this.generate(name, importFacade([...names, ...extra], honoursMarker), "hybrid", file);
  }
}

function parseUntyped(path: string, text: string, isModule: boolean): ts.SourceFile {
  const options: ts.CreateSourceFileOptions = {
    languageVersion: ts.ScriptTarget.ESNext,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    // The parser must know, to read `await` at the top level.
    setExternalModuleIndicator: isModule ? (file) => Object.assign(file, { externalModuleIndicator: true }) : undefined,
  };
  const kind = /\.(json|[cm]?tsx?)$/.test(path) ? undefined : ts.ScriptKind.JS;
  const file = ts.createSourceFile(path, text, options, true, kind);
  sourceOf(file).isTyped = false;
  return file;
}
