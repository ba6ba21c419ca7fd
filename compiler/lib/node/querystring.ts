import type { AsString } from "../intrinsics.ts";
import { decodeUtf8 } from "../system/bytes.ts";
import { percentDecode } from "../text/uri.ts";

export { escapeText as escape, parse as decode, stringify as encode, unescapeText as unescape };

type Convert = (text: string) => string;
type Query = Record<string, string | string[]>;

const DEFAULT_MAX_KEYS = 1000;

function escapeText(text: AsString): string {
  return encodeURIComponent(text);
}

function unescapeText(text: string): string {
  return text.includes("%") ? decodeUtf8(percentDecode(text)) : text;
}

function decodePart(part: string, custom: Convert | undefined): string {
  try {
    if (custom !== undefined && part !== "") return custom(part.replaceAll("+", "%20"));
  } catch {
    // As in Node, the lenient decoder then has its turn.
  }
  return unescapeText(part.replaceAll("+", " "));
}

export function parse(
  text: unknown,
  separator?: string | null,
  equals?: string | null,
  options?: { maxKeys?: number; decodeURIComponent?: Convert },
): Query {
  const query: Query = Object.create(null);
  if (typeof text !== "string") return query;
  const maxKeys = options?.maxKeys ?? DEFAULT_MAX_KEYS;
  const mark = equals || "=";
  for (const pair of text.split(separator || "&", maxKeys > 0 && maxKeys < text.length ? maxKeys : undefined)) {
    if (pair === "") continue;
    const at = pair.indexOf(mark);
    const key = decodePart(at < 0 ? pair : pair.slice(0, at), options?.decodeURIComponent);
    const value = at < 0 ? "" : decodePart(pair.slice(at + mark.length), options?.decodeURIComponent);
    const earlier: string | string[] | undefined = query[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else query[key] = earlier === undefined ? value : [earlier, value];
  }
  return query;
}

function textOf(value: unknown): string {
  const isKept = typeof value === "string" || typeof value === "boolean" || typeof value === "bigint";
  return isKept || Number.isFinite(value) ? `${value}` : "";
}

export function stringify(
  query?: object | null,
  separator?: string | null,
  equals?: string | null,
  options?: { encodeURIComponent?: Convert },
): string {
  if (typeof query !== "object" || query === null) return "";
  const encode = options?.encodeURIComponent ?? escapeText;
  const pairs: string[] = [];
  for (const [key, given] of Object.entries(query))
    for (const value of Array.isArray(given) ? given : [given])
      pairs.push(encode(key) + (equals || "=") + encode(textOf(value)));
  return pairs.join(separator || "&");
}
