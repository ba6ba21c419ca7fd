import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

/** The executable stands where the entry module was. `path` leads from there to any other module. */
export function importMeta(path: string | undefined): { dirname: string; filename: string; url: string } {
  const executable = process.argv[1];
  const filename = path === undefined ? executable : join(dirname(executable), path);
  return { dirname: dirname(filename), filename, url: pathToFileURL(filename).href };
}
