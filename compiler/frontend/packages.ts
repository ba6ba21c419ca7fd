// Finds the TypeScript source of a package that ships it beside its declarations.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type ResolutionHostFactory, ts } from "ts-morph";

const DECLARATION = /\.d\.[cm]?ts$/;

function readJson(path: string): { sources?: string[]; sourceRoot?: string } {
  return existsSync(path) ? (ts.parseConfigFileTextToJson(path, readFileSync(path, "utf8")).config ?? {}) : {};
}

/** Where a declaration map or a source map points, and then the same path below src/ instead of a build folder. */
function candidates(declaration: string): string[] {
  const [, root, inside] = /^(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)\/(.*)$/.exec(declaration) ?? [];
  if (root === undefined) return [];
  const mapped = [`${declaration}.map`, declaration.replace(DECLARATION, ".js.map")].flatMap((path) => {
    const { sources = [], sourceRoot = "" } = readJson(path);
    return sources.length === 1 ? [resolve(dirname(path), sourceRoot, sources[0])] : [];
  });
  const parts = inside.replace(DECLARATION, ".ts").split("/");
  return [...mapped, ...parts.map((_, skipped) => join(root, "src", ...parts.slice(skipped)))];
}

function sourceBehind(module: ts.ResolvedModuleFull | undefined): ts.ResolvedModuleFull | undefined {
  if (!module || !DECLARATION.test(module.resolvedFileName)) return module;
  const source = candidates(module.resolvedFileName).find(
    (path) => /\.m?ts$/.test(path) && !DECLARATION.test(path) && existsSync(path),
  );
  return source ? { ...module, resolvedFileName: source, extension: ts.Extension.Ts } : module;
}

export const preferSource: ResolutionHostFactory = (host, getOptions) => {
  const cache = ts.createModuleResolutionCache("/", (path) => path);
  return {
    resolveModuleNames: (names, importer) =>
      names.map((name) => {
        const { resolvedModule } = ts.resolveModuleName(name, importer, getOptions(), host, cache);
        return DECLARATION.test(importer) ? resolvedModule : sourceBehind(resolvedModule);
      }),
  };
};
