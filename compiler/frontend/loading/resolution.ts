// From a specifier to a file, by Node's rules. In TypeScript, the project's `paths` and the `.js` that stands for a
// `.ts` come first.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import enhancedResolve from "enhanced-resolve";
import { ts } from "ts-morph";
import { readInput } from "../../inputs.ts";
import { memoize } from "../../memoize.ts";

/** Which of a package's conditions applies. */
export type Mechanism = "import" | "require";

export interface Manifest {
  type?: string;
  sideEffects?: unknown;
}

export const isTypeScriptPath = (path: string): boolean => /\.[cm]?tsx?$/.test(path);

function matchesPattern(pattern: string, specifier: string): boolean {
  const [start, end] = pattern.split("*");
  return end === undefined ? specifier === start : specifier.startsWith(start) && specifier.endsWith(end);
}

export class Resolver {
  private readonly options: ts.CompilerOptions;
  private readonly host: ts.ModuleResolutionHost;
  private readonly fileSystem = new enhancedResolve.CachedInputFileSystem(fs, Number.POSITIVE_INFINITY);
  private readonly resolvers = new Map<Mechanism, enhancedResolve.Resolver>();
  private readonly manifests = new Map<string, Manifest>();

  constructor(options: ts.CompilerOptions, host: ts.ModuleResolutionHost) {
    this.options = { ...options, noDtsResolution: true };
    this.host = host;
  }

  resolve(specifier: string, importer: string, mechanism: Mechanism): string | undefined {
    const { paths = {}, baseUrl } = this.options;
    const isOwn = isTypeScriptPath(importer) || !importer.includes("/node_modules/");
    const isMapped = isOwn && Object.keys(paths).some((pattern) => matchesPattern(pattern, specifier));
    const byTypeScript = (): ts.ResolvedModuleFull | undefined =>
      isOwn ? ts.resolveModuleName(specifier, importer, this.options, this.host).resolvedModule : undefined;
    const comesFirst = isMapped || (isTypeScriptPath(importer) && (baseUrl !== undefined || specifier.startsWith(".")));
    const first = comesFirst ? byTypeScript() : undefined;
    if (first && (isMapped || !first.isExternalLibraryImport)) return first.resolvedFileName;
    const found = this.asNode(specifier, importer, mechanism);
    const source = found === undefined ? byTypeScript()?.resolvedFileName : undefined;
    return source !== undefined && isTypeScriptPath(source) ? source : found;
  }

  /** The nearest package.json. */
  manifestOf(path: string): Manifest {
    const folder = dirname(path);
    if (folder === path || folder.endsWith("/node_modules")) return {};
    return memoize(this.manifests, folder, () => {
      const file = join(folder, "package.json");
      if (!fs.existsSync(file)) return this.manifestOf(folder);
      return ts.parseConfigFileTextToJson(file, readInput(file)).config ?? {};
    });
  }

  private asNode(specifier: string, importer: string, mechanism: Mechanism): string | undefined {
    const resolver = memoize(this.resolvers, mechanism, () =>
      enhancedResolve.ResolverFactory.createResolver({
        fileSystem: this.fileSystem,
        useSyncFileSystemCalls: true,
        conditionNames: ["node", "module-sync", mechanism, ...(this.options.customConditions ?? [])],
        extensions: [".js", ".json", ".node"],
      }),
    );
    try {
      const request = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
      // The resolver keeps a query or a fragment, and marks a `#` that belongs to the name.
      const path = resolver.resolveSync({}, dirname(importer), request);
      return path ? path.replace(/(?<!\0)[?#].*/, "").replaceAll("\0", "") : undefined;
    } catch {
      return undefined;
    }
  }
}
