import { IndexedMethods } from "../collections/indexed.ts";
import { enumerableNames, ownProperty } from "../core/model/keys.ts";
import { primitiveIn } from "../core/model/wrappers.ts";
import { BooleanMethods } from "../core/object-methods.ts";
import {
  asNumber,
  callFunction,
  elementAt,
  getProperty,
  type Handle,
  hasElement,
  isArray,
  isIrregular,
  lengthOf,
  propertyCount,
  propertyKey,
  propertyValue,
  trapsOf,
  truncate,
  writePrimitives,
} from "../intrinsics.ts";
import {
  borrowBuilder,
  returnBuilder,
  ts_builder_append,
  ts_builder_append_unit,
  ts_builder_length,
  ts_builder_truncate,
} from "../text/builder.ts";
import { NumberMethods } from "../text/number-methods.ts";
import { StringMethods } from "../text/string-methods.ts";
import { ts_json_write_primitive, ts_json_write_string } from "./native.ts";
import { CLOSE_BRACE, CLOSE_BRACKET, COLON, COMMA, OPEN_BRACE, OPEN_BRACKET, SPACE } from "./units.ts";

export type Transform = (this: unknown, key: string, value: unknown) => unknown;

/** A cycle always gets this deep, so shallower objects need not be looked for among their ancestors. */
const FIRST_CHECKED_DEPTH = 32;

export class Writer {
  private readonly text: Handle = borrowBuilder();
  private readonly ancestors: object[] = [];
  private readonly gap: string;
  /** The start of a line at each depth. */
  private readonly breaks: string[] = ["\n"];
  private readonly replacer: Transform | undefined;
  private readonly keys: string[] | undefined;

  constructor(gap: string, replacer: Transform | undefined, keys: string[] | undefined) {
    this.gap = gap;
    this.replacer = replacer;
    this.keys = keys;
  }

  finish(value: unknown): string | undefined {
    const holder = this.replacer === undefined ? undefined : { "": value };
    return this.write(holder, "", value) ? returnBuilder(this.text) : undefined;
  }

  /** Returns false, having written nothing, for a value that JSON cannot express. */
  private write(holder: object | undefined, key: string | number, original: unknown): boolean {
    const { text, replacer } = this;
    let value = original;
    if ((typeof value === "object" && value !== null) || typeof value === "bigint") {
      if (typeof (value as { toJSON?: unknown }).toJSON === "function")
        value = (value as { toJSON(key: string): unknown }).toJSON(`${key}`);
    }
    if (replacer !== undefined) value = callFunction(replacer, holder, `${key}`, value);
    if (value instanceof NumberMethods) value = asNumber(value);
    else if (value instanceof StringMethods) value = `${value}`;
    else if (value instanceof BooleanMethods) value = primitiveIn(value);
    if (typeof value === "string") ts_json_write_string(text, value);
    else if (typeof value === "number" || typeof value === "boolean" || value === null)
      ts_json_write_primitive(text, value);
    else if (typeof value === "bigint" || typeof primitiveIn(value) === "bigint")
      throw new TypeError("Do not know how to serialize a BigInt");
    else if (typeof value !== "object") return false;
    else this.writeContainer(value);
    return true;
  }

  private writeContainer(value: object): void {
    const { text, ancestors } = this;
    const depth = ancestors.length;
    if (depth >= FIRST_CHECKED_DEPTH && ancestors.includes(value))
      throw new TypeError("Converting circular structure to JSON");
    ancestors.push(value);
    ts_builder_append_unit(text, isArray(value) ? OPEN_BRACKET : OPEN_BRACE);
    const start = ts_builder_length(text);
    if (isArray(value)) this.writeElements(value);
    else this.writeProperties(value);
    truncate(ancestors, depth);
    if (ts_builder_length(text) > start) {
      // Each member is followed by a comma, which the last must not keep.
      ts_builder_truncate(text, ts_builder_length(text) - 1);
      this.breakLine();
    }
    ts_builder_append_unit(text, isArray(value) ? CLOSE_BRACKET : CLOSE_BRACE);
  }

  private writeElements(array: unknown[]): void {
    for (let index = 0, length = lengthOf(array); index < length; index++) {
      this.breakLine();
      if (!this.write(array, index, trapsOf(array) || hasElement(array, index) ? elementAt(array, index) : undefined))
        ts_builder_append(this.text, "null");
      ts_builder_append_unit(this.text, COMMA);
    }
  }

  private writeProperties(object: object): void {
    if (this.keys !== undefined) {
      for (const key of this.keys) this.writeProperty(object, key, getProperty(object, key));
      return;
    }
    if (isIrregular(object)) {
      for (const key of enumerableNames(object)) this.writeProperty(object, key, ownProperty(object, key));
      return;
    }
    if (object instanceof IndexedMethods) {
      for (let index = 0; index < object.length; index++)
        this.writeProperty(object, `${index}`, elementAt(object, index));
    }
    const count = propertyCount(object);
    for (let position = 0; position < count; position++) {
      if (this.gap === "" && this.replacer === undefined) position = writePrimitives(this.text, object, position);
      const key = position < count ? propertyKey(object, position) : undefined;
      if (key !== undefined) this.writeProperty(object, key, propertyValue(object, position));
    }
  }

  private writeProperty(object: object, key: string, value: unknown): void {
    const { text } = this;
    const start = ts_builder_length(text);
    this.breakLine();
    ts_json_write_string(text, key);
    ts_builder_append_unit(text, COLON);
    if (this.gap !== "") ts_builder_append_unit(text, SPACE);
    if (this.write(object, key, value)) ts_builder_append_unit(text, COMMA);
    else ts_builder_truncate(text, start);
  }

  private breakLine(): void {
    if (this.gap === "") return;
    const { breaks } = this;
    while (breaks.length <= this.ancestors.length) breaks.push(`${elementAt(breaks, breaks.length - 1)}${this.gap}`);
    ts_builder_append(this.text, elementAt(breaks, this.ancestors.length));
  }
}
