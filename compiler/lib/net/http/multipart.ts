// FormData as a body of the type multipart/form-data (RFC 7578), and back.

import { concatBytes, decodeUtf8, encodeUtf8, findBytes, lowerAscii } from "../../system/bytes.ts";
import { File } from "./blob.ts";
import { isNamed, unpadded } from "./fields.ts";
import { FormData } from "./form-data.ts";

const MOST_PART_HEAD_BYTES = 16384;
const HYPHEN = 0x2d;

function withReturns(text: string): string {
  return text.replaceAll("\r\n", "\n").replaceAll("\r", "\n").replaceAll("\n", "\r\n");
}

function quoted(name: string): string {
  return `"${name.replaceAll("\n", "%0A").replaceAll("\r", "%0D").replaceAll('"', "%22")}"`;
}

function unescaped(name: string): string {
  return name.replaceAll("%0A", "\n").replaceAll("%0D", "\r").replaceAll("%22", '"');
}

function encodePart(name: string, value: string | File): Uint8Array {
  const disposition = `Content-Disposition: form-data; name=${quoted(withReturns(name))}`;
  if (typeof value === "string") return encodeUtf8(`${disposition}\r\n\r\n${withReturns(value)}`);
  const type = value.type || "application/octet-stream";
  const head = `${disposition}; filename=${quoted(value.name)}\r\nContent-Type: ${type}\r\n\r\n`;
  return concatBytes([encodeUtf8(head), value.content]);
}

/** No value can pass for the end of its part, since the boundary is one that none of them contains. */
export function encodeForm(form: FormData): { type: string; bytes: Uint8Array } {
  const parts: Uint8Array[] = [];
  for (const [name, value] of form) parts.push(encodePart(name, value));
  let boundary = "";
  do boundary = `----formdata-${Math.floor(Math.random() * 1e15)}`;
  while (parts.some((part) => findBytes(part, encodeUtf8(boundary)) >= 0));
  const pieces: Uint8Array[] = [];
  for (const part of parts) pieces.push(encodeUtf8(`--${boundary}\r\n`), part, encodeUtf8("\r\n"));
  pieces.push(encodeUtf8(`--${boundary}--\r\n`));
  return { type: `multipart/form-data; boundary=${boundary}`, bytes: concatBytes(pieces) };
}

/** A parameter of a value such as `form-data; name="a;b"`. Browsers do not escape with backslashes. */
function parameterOf(value: string, wanted: string): string | undefined {
  for (let at = value.indexOf(";"); at >= 0; ) {
    const equals = value.indexOf("=", at);
    if (equals < 0) break;
    const name = unpadded(value.slice(at + 1, equals), 0);
    const isQuoted = value[equals + 1] === '"';
    const end = isQuoted ? value.indexOf('"', equals + 2) : value.indexOf(";", equals);
    const text = value.slice(equals + (isQuoted ? 2 : 1), end < 0 ? value.length : end);
    if (isNamed(name, wanted)) return isQuoted ? text : unpadded(text, 0);
    at = end < 0 ? end : value.indexOf(";", end);
  }
  return undefined;
}

function malformed(problem: string): TypeError {
  return new TypeError(`Failed to parse body as FormData: ${problem}.`);
}

/** The part starts with the line break that ends its boundary. */
function decodePart(part: Uint8Array, form: FormData): void {
  const blank = findBytes(part.subarray(0, MOST_PART_HEAD_BYTES), encodeUtf8("\r\n\r\n"));
  if (blank < 0) throw malformed("a part's headers do not end within 16 KB");
  const lines = decodeUtf8(part.subarray(0, blank)).split("\r\n");
  if (unpadded(lines[0], 0) !== "") throw malformed("text follows a boundary");
  const header = (name: string): string | undefined =>
    lines.find((line) => lowerAscii(line).startsWith(name))?.slice(name.length);
  const disposition = header("content-disposition:") ?? "";
  const name = parameterOf(disposition, "name");
  if (name === undefined) throw malformed("a part has no name");
  const fileName = parameterOf(disposition, "filename");
  const content = part.subarray(blank + 4);
  const type = unpadded(header("content-type:") ?? "text/plain", 0);
  form.append(
    unescaped(name),
    fileName === undefined ? decodeUtf8(content) : new File([content], unescaped(fileName), { type }),
  );
}

export function decodeForm(bytes: Uint8Array, contentType: string): FormData {
  const form = new FormData();
  const type = lowerAscii(unpadded(contentType.split(";")[0], 0));
  if (type === "application/x-www-form-urlencoded") {
    // The constructor drops one leading question mark.
    for (const [name, value] of new URLSearchParams(`?${decodeUtf8(bytes)}`)) form.append(name, value);
    return form;
  }
  if (type !== "multipart/form-data")
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  const boundary = parameterOf(contentType, "boundary");
  if (!boundary || boundary.length > 70) throw malformed("its type names no boundary of up to 70 characters");
  const delimiter = encodeUtf8(`\r\n--${boundary}`);
  // The first boundary needs no line break before it.
  let at = findBytes(bytes, delimiter.subarray(2));
  if (at < 0) throw malformed("it has no boundary");
  for (at += delimiter.length - 2; bytes[at] !== HYPHEN || bytes[at + 1] !== HYPHEN; at += delimiter.length) {
    const end = findBytes(bytes, delimiter, at);
    if (end < 0) throw malformed("it is cut short");
    decodePart(bytes.subarray(at, end), form);
    at = end;
  }
  return form;
}
