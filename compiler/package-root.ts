import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder that holds package.json. The launcher's bundle gives every module this file's `import.meta.url`. */
export const packageRoot: string = resolve(fileURLToPath(import.meta.url), "../..");
