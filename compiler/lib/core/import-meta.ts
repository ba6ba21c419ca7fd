import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

interface ImportMeta {
  dirname: string;
  filename: string;
  main: boolean;
  url: string;
}

/**
 * Runs first in a program that has `import.meta`, which it may compare with `process.argv[1]`. Other programs are
 * spared the code that searches the file system, which would more than double the size of a small one.
 */
export function locateProgram(): void {
  process.argv[0] = process.argv[1] = process.execPath;
}

/** The executable stands where the entry module was. `path` leads from there to any other module. */
export function fileName(path: string | undefined): string {
  const executable = process.execPath;
  return path === undefined ? executable : join(dirname(executable), path);
}

export function folderName(path: string | undefined): string {
  return dirname(fileName(path));
}

export function importMeta(path: string | undefined): ImportMeta {
  const filename = fileName(path);
  return { dirname: dirname(filename), filename, main: path === undefined, url: pathToFileURL(filename).href };
}
