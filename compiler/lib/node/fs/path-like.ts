import { decodeUtf8, encodeUtf8, equalBytes } from "../../system/bytes.ts";
import { ArgumentError } from "../../system/errors.ts";

export type PathLike = string | URL | Uint8Array;

export function fileURLToPath(location: string | URL): string {
  const url = typeof location === "string" ? new URL(location) : location;
  if (url.protocol !== "file:") throw new ArgumentError("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (url.host !== "")
    throw new ArgumentError("ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty');
  if (url.pathname.includes("%2f") || url.pathname.includes("%2F")) {
    throw new ArgumentError("ERR_INVALID_FILE_URL_PATH", "File URL path must not include encoded / characters");
  }
  return decodeURIComponent(url.pathname);
}

/** Replacing a malformed byte would name another file. */
function textOf(path: Uint8Array): string {
  const text = decodeUtf8(path);
  if (equalBytes(encodeUtf8(text), path)) return text;
  throw new ArgumentError("ERR_INVALID_ARG_VALUE", "A path that is a Buffer must be UTF-8");
}

export function pathOf(path: PathLike): string {
  if (typeof path === "string") return path;
  if (path instanceof URL) return fileURLToPath(path.href);
  if (path instanceof Uint8Array) return textOf(path);
  throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "path" argument must be a string, a Buffer or a URL');
}
