// The settings that a program is checked by: those of its own tsconfig.json, as its own TypeScript reads them.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { ts } from "ts-morph";
import { disk, isDeclarationPath } from "./loading/host.ts";
import { LIBRARY_ROOT } from "./sources.ts";

const LIBRARIES = [
  "es2025",
  "esnext.disposable",
  "esnext.decorators",
  "esnext.array",
  "esnext.temporal",
  "esnext.date",
  "esnext.typedarrays",
].map((name) => `lib.${name}.d.ts`);
/** What `tsc` adds where `lib` is not given. */
const BROWSER_LIBRARIES = ["lib.dom.d.ts"];

const DEFAULTS: ts.CompilerOptions = { strict: true, jsx: ts.JsxEmit.Preserve, types: [] };
/** TypeScript 6 changed these defaults. */
const EARLIER_DEFAULTS: ts.CompilerOptions = { strict: false, types: ["*"], noUncheckedSideEffectImports: false };

/** What must hold whatever a tsconfig.json says, since no JavaScript is written and modules are always bundled. */
const FORCED: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  allowJs: true,
  allowNonTsExtensions: true,
  maxNodeModuleJsDepth: 0,
  resolveJsonModule: true,
  noEmit: true,
  skipLibCheck: true,
  composite: false,
  incremental: false,
  libReplacement: false,
  rootDir: undefined,
};

const NO_INPUTS = [18002, 18003];

export interface Configuration {
  options: ts.CompilerOptions;
  /** The declarations that nothing imports: Node's, and the project's own. */
  declarations: string[];
  /** Where the errors are, which is the entry if there is no tsconfig.json. */
  path: string;
  errors: ts.Diagnostic[];
}

function parseConfig(path: string): ts.ParsedCommandLine {
  const parsed = ts.parseJsonSourceFileConfigFileContent(
    ts.readJsonConfigFile(path, disk.readFile),
    disk,
    dirname(path),
    {},
    path,
  );
  return {
    ...parsed,
    errors: ts.getConfigFileParsingDiagnostics(parsed).filter(({ code }) => !NO_INPUTS.includes(code)),
  };
}

/** A tsconfig.json may only list others. */
function configFor(entry: string, path: string): ts.ParsedCommandLine {
  const nearest = parseConfig(path);
  if (nearest.fileNames.includes(entry)) return nearest;
  const others = (nearest.projectReferences ?? []).map(ts.resolveProjectReferencePath).filter(disk.fileExists);
  return others.map(parseConfig).find(({ fileNames }) => fileNames.includes(entry)) ?? nearest;
}

function readManifest(folder: string, name: string): Record<string, Record<string, string> | undefined> {
  const path = ts.findConfigFile(folder, disk.fileExists, name);
  return (path && ts.readConfigFile(path, disk.readFile).config) || {};
}

/** By the TypeScript that the project has installed, or else by the one that it asks for. */
function hasEarlierDefaults(folder: string): boolean {
  const { version } = readManifest(folder, "node_modules/typescript/package.json");
  const { dependencies, devDependencies } = readManifest(folder, "package.json");
  return /^[~^]?[0-5]\b/.test(`${version ?? devDependencies?.typescript ?? dependencies?.typescript}`);
}

function nodeDeclarations(entry: string): string {
  const name = "@types/node/index.d.ts";
  const own = ts.findConfigFile(dirname(entry), disk.fileExists, `node_modules/${name}`);
  return own === undefined ? createRequire(import.meta.url).resolve(name) : disk.realpath(own);
}

export function configurationOf(entry: string): Configuration {
  const path = ts.findConfigFile(dirname(entry), disk.fileExists);
  const { options: own = {}, fileNames = [], errors = [] } = path === undefined ? {} : configFor(entry, path);
  const defaults = {
    ...DEFAULTS,
    ...(path !== undefined && hasEarlierDefaults(dirname(path)) ? EARLIER_DEFAULTS : {}),
  };
  const options: ts.CompilerOptions = {
    ...defaults,
    ...own,
    ...FORCED,
    useDefineForClassFields:
      own.useDefineForClassFields ?? (own.target ?? ts.ScriptTarget.ESNext) >= ts.ScriptTarget.ES2022,
    lib: [...(own.lib ?? (path === undefined ? [] : BROWSER_LIBRARIES)), ...LIBRARIES],
    // The compiler has the source of its own modules.
    types: (own.types ?? defaults.types)?.filter((name) => name !== "tsc2c" && name !== "node"),
    paths: { ...own.paths, "tsc2c:*": [join(LIBRARY_ROOT, "system/*.ts")] },
    customConditions: ["node", ...(own.customConditions ?? [])],
  };
  const included = fileNames.includes(entry) ? fileNames.filter(isDeclarationPath) : [];
  return { options, declarations: [nodeDeclarations(entry), ...included], path: path ?? entry, errors };
}
