import { ArgumentError } from "../../system/errors.ts";

export type PathLike = string | URL;

export function fileURLToPath(location: PathLike): string {
  const url = typeof location === "string" ? new URL(location) : location;
  if (url.protocol !== "file:") throw new ArgumentError("ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (url.host !== "")
    throw new ArgumentError("ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty');
  if (url.pathname.includes("%2f") || url.pathname.includes("%2F")) {
    throw new ArgumentError("ERR_INVALID_FILE_URL_PATH", "File URL path must not include encoded / characters");
  }
  return decodeURIComponent(url.pathname);
}

export function pathOf(path: PathLike): string {
  if (typeof path === "string") return path;
  if (path instanceof URL) return fileURLToPath(path.href);
  throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "path" argument must be a string or a URL');
}
