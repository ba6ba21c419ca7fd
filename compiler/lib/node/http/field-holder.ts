import { Headers } from "../../net/http/headers.ts";
import { lowerAscii } from "../../system/bytes.ts";
import { ArgumentError, SystemError } from "../../system/errors.ts";
import { Stream } from "../streams/stream.ts";
import { type FieldValue, validateHeaderName, validateHeaderValue } from "./head.ts";

interface Field {
  name: string;
  value: FieldValue;
}

function keyOf(name: string): string {
  if (typeof name === "string") return lowerAscii(name);
  throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "name" argument must be of type string.');
}

/** The part of an outgoing message that keeps its headers until they are sent. */
export class FieldHolder extends Stream {
  /** The whole head, once it is settled. Packages look at it. */
  _header: string | null = null;
  _removedConnection = false;
  _removedContLen = false;
  _removedTE = false;
  sendDate = false;
  /** By their names in small letters. */
  protected heldFields: Map<string, Field> | undefined;

  get headersSent(): boolean {
    return !!this._header;
  }

  setHeader(name: string, value: FieldValue): this {
    this.checkUnsent("set");
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this.heldFields ??= new Map();
    this.heldFields.set(lowerAscii(name), { name, value });
    return this;
  }

  setHeaders(fields: Headers | Map<string, FieldValue>): this {
    this.checkUnsent("set");
    if (!(fields instanceof Headers || fields instanceof Map))
      throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "headers" argument must be an instance of Headers or Map.');
    for (const [name, value] of fields)
      this.setHeader(name, name === "set-cookie" && fields instanceof Headers ? fields.getSetCookie() : value);
    return this;
  }

  appendHeader(name: string, value: FieldValue): this {
    this.checkUnsent("append");
    const field = this.heldFields?.get(keyOf(name));
    if (field === undefined) return this.setHeader(name, value);
    validateHeaderValue(name, value);
    field.value = ([] as (string | number)[]).concat(field.value, value);
    return this;
  }

  getHeader(name: string): FieldValue | undefined {
    return this.heldFields?.get(keyOf(name))?.value;
  }

  hasHeader(name: string): boolean {
    return this.heldFields?.has(keyOf(name)) ?? false;
  }

  getHeaderNames(): string[] {
    return [...(this.heldFields?.keys() ?? [])];
  }

  getRawHeaderNames(): string[] {
    return [...(this.heldFields?.values() ?? [])].map((field) => field.name);
  }

  getHeaders(): Record<string, FieldValue> {
    const fields: Record<string, FieldValue> = Object.create(null);
    for (const [key, { value }] of this.heldFields ?? []) fields[key] = value;
    return fields;
  }

  /** Removing a field that would be added by itself keeps it out. */
  removeHeader(name: string): void {
    const key = keyOf(name);
    this.checkUnsent("remove");
    if (key === "connection") this._removedConnection = true;
    else if (key === "content-length") this._removedContLen = true;
    else if (key === "transfer-encoding") this._removedTE = true;
    else if (key === "date") this.sendDate = false;
    this.heldFields?.delete(key);
  }

  protected checkUnsent(verb: string): void {
    if (this._header)
      throw new SystemError("ERR_HTTP_HEADERS_SENT", `Cannot ${verb} headers after they are sent to the client`);
  }
}
