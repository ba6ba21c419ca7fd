// The head of a message that is being sent: its fields are checked, and what they say about framing is noted.

import { codeUnit } from "../../intrinsics.ts";
import { isNamed, isStrictFieldValue, isToken, listsWord } from "../../net/http/fields.ts";
import { ArgumentError } from "../../system/errors.ts";

export type FieldValue = string | number | readonly (string | number)[];
/** An object, pairs, or names and values in turn. */
export type GivenFields = Record<string, FieldValue | undefined> | readonly FieldValue[];

export function validateHeaderName(name: unknown, label = "Header name"): void {
  if (typeof name !== "string" || !isToken(name))
    throw new ArgumentError("ERR_INVALID_HTTP_TOKEN", `${label} must be a valid HTTP token ["${name}"]`);
}

function checkedText(name: string, value: FieldValue | undefined): string {
  if (value === undefined)
    throw new ArgumentError("ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`);
  const text = `${value}`;
  if (isStrictFieldValue(text)) return text;
  throw new ArgumentError("ERR_INVALID_CHAR", `Invalid character in header content ["${name}"]`);
}

export function validateHeaderValue(name: string, value: FieldValue | undefined): void {
  checkedText(name, value);
}

export function isAscii(text: string): boolean {
  let bits = 0;
  for (let i = 0; i < text.length; i++) bits |= codeUnit(text, i);
  return bits < 0x80;
}

/** @specialize */
export function forEachField(given: GivenFields, visit: (name: string, value: FieldValue | undefined) => void): void {
  if (!Array.isArray(given)) {
    const record = given as Record<string, FieldValue>;
    for (const name of Object.keys(record)) visit(name, record[name]);
  } else if (Array.isArray(given[0])) for (const pair of given) visit(pair[0], pair[1]);
  else if (given.length % 2 !== 0)
    throw new ArgumentError("ERR_INVALID_ARG_VALUE", "The argument 'headers' is invalid.");
  else for (let i = 0; i < given.length; i += 2) visit(given[i], given[i + 1]);
}

export class Head {
  text: string;
  /** The values of the fields that framing depends on. */
  connection: string | undefined;
  length: string | undefined;
  coding: string | undefined;
  hasDate = false;
  hasKeepAlive = false;
  hasTrailer = false;
  hasExpect = false;

  constructor(firstLine: string) {
    this.text = firstLine;
  }

  add(name: string, value: FieldValue | undefined): void {
    validateHeaderName(name);
    if (!Array.isArray(value)) this.addLine(name, checkedText(name, value));
    else if (isNamed(name, "cookie")) this.addLine(name, checkedText(name, value.join("; ")));
    else for (const each of value) this.addLine(name, checkedText(name, each));
  }

  isChunked(): boolean {
    return this.coding !== undefined && listsWord(this.coding, "chunked");
  }

  private addLine(name: string, value: string): void {
    this.text = `${this.text}${name}: ${value}\r\n`;
    if (isNamed(name, "connection")) this.connection = value;
    else if (isNamed(name, "content-length")) this.length = value;
    else if (isNamed(name, "transfer-encoding")) this.coding = value;
    else if (isNamed(name, "date")) this.hasDate = true;
    else if (isNamed(name, "keep-alive")) this.hasKeepAlive = true;
    else if (isNamed(name, "trailer")) this.hasTrailer = true;
    else if (isNamed(name, "expect")) this.hasExpect = true;
  }
}
