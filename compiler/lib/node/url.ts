import { resolve as resolvePath } from "./path.ts";

export { URL, URLSearchParams } from "../globals.ts";
export { fileURLToPath } from "./fs/path-like.ts";
export { format, parse, resolve, Url } from "./url/legacy.ts";

export function pathToFileURL(path: string): URL {
  const absolute = resolvePath(path);
  const whole = path.endsWith("/") && absolute !== "/" ? `${absolute}/` : absolute;
  return new URL(`file://${encodeURI(whole).replaceAll("?", "%3F").replaceAll("#", "%23").replaceAll("~", "%7E")}`);
}
