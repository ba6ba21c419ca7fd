export { format } from "../console/format.ts";
export { inspect } from "../console/inspect.ts";
export { TextDecoder, TextEncoder } from "../globals.ts";
export { parseArgs } from "./util/parse-args.ts";
export { promisify } from "./util/promisify.ts";
