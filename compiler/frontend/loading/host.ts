// How TypeScript reaches the disk.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { Project, ts } from "ts-morph";
import { noteInput, readInput } from "../../inputs.ts";
import { once } from "../../memoize.ts";

/** Where ts-morph pretends that the language's declarations are. */
const LANGUAGE_FOLDER = "/node_modules/typescript/lib";
const languageFiles = once(() => new Project().getModuleResolutionHost());

const isLanguageFile = (path: string): boolean => dirname(path) === LANGUAGE_FOLDER;

function statusOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function entriesOf(folder: string): { files: string[]; directories: string[] } {
  const names = statusOf(folder)?.isDirectory() ? readdirSync(folder).sort() : [];
  const directories = names.filter((name) => statusOf(join(folder, name))?.isDirectory());
  return { files: names.filter((name) => !directories.includes(name)), directories };
}

/** TypeScript's reading of `include` and `exclude`, which its declarations leave out. */
const { matchFiles } = ts as unknown as { matchFiles(...args: unknown[]): string[] };

export const disk = {
  useCaseSensitiveFileNames: true,
  fileExists: (path: string): boolean => statusOf(path)?.isFile() ?? false,
  directoryExists: (path: string): boolean => statusOf(path)?.isDirectory() ?? false,
  readFile: (path: string): string | undefined => (disk.fileExists(path) ? readInput(path) : undefined),
  realpath: (path: string): string => realpathSync.native(path),
  getCurrentDirectory: (): string => "/",
  getDirectories: (path: string): string[] => entriesOf(path).directories,
  readDirectory: (root: string, extensions: readonly string[], excludes: unknown, includes: unknown): string[] =>
    matchFiles(root, extensions, excludes, includes, true, "/", undefined, entriesOf, disk.realpath),
};

/** Declarations are most of the work of a small build, so `--watch` parses them once. */
const declarations = new Map<string, { stamp: string; file: ts.SourceFile | undefined }>();

export function parse(path: string, text: string): ts.SourceFile {
  const jsDocParsingMode = ts.JSDocParsingMode[isDeclarationPath(path) ? "ParseForTypeErrors" : "ParseAll"];
  const kind = extname(path) === "" ? ts.ScriptKind.JS : undefined;
  return ts.createSourceFile(path, text, { languageVersion: ts.ScriptTarget.ESNext, jsDocParsingMode }, true, kind);
}

export const isDeclarationPath = (path: string): boolean => /\.d\.[cm]?ts$/.test(path);

function declarationFile(path: string): ts.SourceFile | undefined {
  const stamp = isLanguageFile(path) ? "" : noteInput(path);
  if (declarations.get(path)?.stamp !== stamp) {
    const text = isLanguageFile(path) ? languageFiles().readFile(path) : disk.readFile(path);
    declarations.set(path, { stamp, file: text === undefined ? undefined : parse(path, text) });
  }
  return declarations.get(path)?.file;
}

export interface Sources {
  read(path: string): ts.SourceFile | undefined;
  /** The module in memory that a specifier stands for, if any. */
  moduleBehind(specifier: ts.StringLiteralLike): string | undefined;
}

export function compilerHost(options: ts.CompilerOptions, sources: Sources): ts.CompilerHost {
  const cache = ts.createModuleResolutionCache("/", (path) => path, options);
  return {
    ...disk,
    readDirectory: undefined,
    useCaseSensitiveFileNames: () => true,
    getCanonicalFileName: (path) => path,
    getNewLine: () => "\n",
    getDefaultLibLocation: () => LANGUAGE_FOLDER,
    getDefaultLibFileName: () => join(LANGUAGE_FOLDER, "lib.d.ts"),
    writeFile: () => {},
    getSourceFile: (path) => (isDeclarationPath(path) ? declarationFile(path) : sources.read(path)),
    resolveModuleNameLiterals: (specifiers, importer) =>
      specifiers.map((specifier) => {
        const resolvedFileName = sources.moduleBehind(specifier);
        if (resolvedFileName === undefined) return ts.resolveModuleName(specifier.text, importer, options, disk, cache);
        return { resolvedModule: { resolvedFileName, extension: ts.Extension.Ts } };
      }),
  };
}
