// What CommonJS shows of its loader: the members of `module`, `require.cache` and `require.extensions`.
//
// Every module is compiled in, and its variables exist once. So the cache and the loaders can be read and changed, but
// a `require` that would have to honour the change throws.
import { mayBeTrue, putOwn } from "../intrinsics.ts";
import { basename, dirname, extname, join } from "../node/path.ts";
import { fileName } from "./import-meta.ts";
import { accessorOf } from "./model/accessor.ts";
import { defineField } from "./model/general.ts";
import { throwWithCode } from "./modules.ts";

function refuse(what: string): never {
  return throwWithCode(`${what} is not supported.`, "ERR_NOT_SUPPORTED");
}

/**
 * The prototype of each `module`, whose own properties hide these where the compiler can give them.
 * @name Module
 */
export class CommonJsModule {
  get exports(): unknown {
    return refuse("Reading a module's exports from require.cache");
  }

  get loaded(): unknown {
    return refuse("Reading a module's state from require.cache");
  }

  get parent(): unknown {
    return refuse("A module's parent, unless its own file spells out module.parent,");
  }

  get children(): unknown {
    return refuse("module.children");
  }

  get paths(): string[] {
    const paths: string[] = [];
    for (let folder = (this as { path?: string }).path as string; ; folder = dirname(folder)) {
      if (basename(folder) !== "node_modules") paths.push(join(folder, "node_modules"));
      if (folder === dirname(folder)) break;
    }
    defineField(this, "paths", paths);
    return paths;
  }

  set paths(paths: string[]) {
    defineField(this, "paths", paths);
  }
}

/** A module's parent is the first that requires it. */
export function adoptModule<P>(child: { parent: unknown; loaded: boolean }, parent: P): void {
  if (child.parent === undefined && !child.loaded) child.parent = parent;
}

const loadFile = (): never => refuse("Calling a loader of require.extensions");
const cache: Record<string, unknown> = Object.create(null);
const extensions = { __proto__: null, ".js": loadFile, ".json": loadFile, ".node": loadFile } as Record<
  string,
  unknown
>;
/** What the cache held before the program changed it. */
const entries = new Map<string, object>();
let isLoaderSeen = false;

function shown<T>(part: T): T {
  isLoaderSeen = true;
  return part;
}

export function addLoaderParts<F extends object>(require: F): void {
  const replace = (): never => refuse("Replacing a part of require");
  putOwn(
    require,
    "cache",
    accessorOf(() => shown(cache), replace),
  );
  putOwn(
    require,
    "extensions",
    accessorOf(() => shown(extensions), replace),
  );
}

/**
 * False if the analysis finds that the program reads neither the cache nor the loaders.
 * @expand
 */
export function maySeeLoader(): boolean {
  return mayBeTrue(isLoaderSeen);
}

/** Runs each time that a module is asked for. `path` leads from the entry's folder to it. */
export function noteRequired(path: string | undefined): void {
  const filename = fileName(path);
  if (cache[filename] !== entries.get(filename)) refuse(`Loading ${filename} after a change to require.cache`);
  if (entries.has(filename)) return;
  if ((extensions[extname(filename)] ?? extensions[".js"]) !== loadFile)
    refuse(`Loading ${filename} through require.extensions`);
  const id = path === undefined ? "." : filename;
  const entry = { __proto__: CommonJsModule.prototype, id, path: dirname(filename), filename };
  cache[filename] = entry;
  entries.set(filename, entry);
}
