// Values as Node's `util.inspect` writes them. Each kind of value is behind a `typeof` or `instanceof` test, so a
// program links only the code for what it prints.

import { IndexedMethods } from "../collections/indexed.ts";
import { EntryIterator, TableIterator } from "../collections/map.ts";
import { PairIterator } from "../collections/set.ts";
import { ArgumentsObject } from "../core/arguments.ts";
import { NativeAsyncIterator } from "../core/async-cursor.ts";
import { NativeIterator } from "../core/cursor.ts";
import { isEnumerable, ownKeys, ownProperty } from "../core/model/keys.ts";
import { primitiveIn } from "../core/model/wrappers.ts";
import type { Tagged } from "../core/object-methods.ts";
import { Promise } from "../core/promise.ts";
import { PENDING, REJECTED } from "../core/settlement.ts";
import {
  elementAt,
  enumerableKey,
  givenAttributes,
  hasElement,
  isIrregular,
  isObject,
  nextElement,
  propertyCount,
  propertyValue,
  pushElement,
  trapsOf,
  truncate,
  typeName,
} from "../intrinsics.ts";
import { TemporalValue } from "../temporal/values.ts";
import { QueryIterator, URLSearchParams } from "../url/search-params.ts";
import { groupInColumns, spaces } from "./columns.ts";
import { showCustom } from "./custom.ts";
import { withSeparators } from "./digits.ts";
import { addRemaining, showQuery } from "./iterators.ts";
import { accessorLabel, classNameOf, functionLabel, wrapperLabel } from "./labels.ts";
import {
  BOLD,
  CYAN,
  counted,
  GREEN,
  GREY,
  hasDefaultColors,
  type InspectOptions,
  indentLines,
  Layout,
  MAGENTA,
  painted,
  RED,
  YELLOW,
} from "./layout.ts";
import { hexDigits, isPlainName, quote } from "./quote.ts";
import { summaryOf } from "./web.ts";
import { displayWidth } from "./width.ts";

const MAX_BUFFER_BYTES = 50;

/** The options may also be given as Node once took them: `showHidden`, `depth` and `colors` in turn. */
export function inspect(
  value: unknown,
  options?: InspectOptions | boolean | null,
  depth?: number | null,
  colors?: boolean,
): string {
  if (options === undefined && depth === undefined) return inspectPlainly(value, colors ?? hasDefaultColors());
  const layout = new Layout();
  if (depth !== undefined) layout.depth = depth ?? Infinity;
  if (colors !== undefined) layout.colors = !!colors;
  if (typeof options === "boolean") layout.showsHidden = options;
  else if (options) layout.configure(options);
  return show(layout, value, 0);
}

/** With the default options. A program that prints only numbers and strings links no layout. */
export function inspectPlainly(value: unknown, colors: boolean): string {
  if (typeof value !== "string" && typeof value !== "symbol" && !isObject(value)) {
    return colors ? painted(primitiveText(value), colorOf(value)) : primitiveText(value);
  }
  const layout = new Layout();
  layout.colors = colors;
  return show(layout, value, 0);
}

function colorOf(primitive: unknown): number {
  return primitive === undefined ? GREY : primitive === null ? BOLD : YELLOW;
}

/** The text of undefined, null, a boolean, a number or a BigInt. */
export function primitiveText(value: unknown): string {
  if (typeof value === "number") return value === 0 && 1 / value < 0 ? "-0" : `${value}`;
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "boolean") return value ? "true" : "false";
  return value === null ? "null" : "undefined";
}

export function show(layout: Layout, value: unknown, level: number): string {
  if (typeof value === "string") return showString(layout, value);
  if (typeof value === "symbol") return layout.paint(value.toString(), GREEN);
  if ((typeof value === "object" && value !== null) || typeof value === "function") {
    return showObject(layout, value, level);
  }
  const text =
    layout.separatesDigits && (typeof value === "number" || typeof value === "bigint")
      ? withSeparators(value)
      : primitiveText(value);
  return layout.paint(text, colorOf(value));
}

function showInside(layout: Layout, value: unknown, level: number): string {
  layout.indentation += 2;
  const text = show(layout, value, level + 1);
  layout.indentation -= 2;
  return text;
}

function showString(layout: Layout, whole: string): string {
  const excess = whole.length - layout.maxStringLength;
  const text = excess > 0 ? whole.slice(0, layout.maxStringLength) : whole;
  let result = "";
  let start = 0;
  if (!layout.isPacked && text.length > 16 && text.length > layout.breakLength - layout.indentation - 4) {
    for (let end = text.indexOf("\n") + 1; end > 0 && end < text.length; end = text.indexOf("\n", end) + 1) {
      result += `${layout.paint(quote(text.slice(start, end)), GREEN)} +\n${spaces(layout.indentation + 2)}`;
      start = end;
    }
  }
  result += layout.paint(quote(text.slice(start)), GREEN);
  return excess > 0 ? `${result}... ${counted(excess, "more character")}` : result;
}

function numberIn(objects: object[], sought: object): number {
  for (let index = 0; index < objects.length; index++) if (elementAt(objects, index) === sought) return index + 1;
  return 0;
}

function showObject(layout: Layout, value: object, level: number): string {
  const traps = trapsOf(value);
  if (traps) return traps.target ? showObject(layout, traps.target, level) : layout.paint("<Revoked Proxy>", CYAN);
  const custom = layout.isCustom ? showCustom(layout, value, level) : undefined;
  if (custom !== undefined) return custom;
  const { ancestors, circular } = layout;
  if (numberIn(ancestors, value) > 0) {
    if (numberIn(circular, value) === 0) pushElement(circular, value);
    return layout.paint(`[Circular *${numberIn(circular, value)}]`, CYAN);
  }
  if (value instanceof Buffer && layout.isCustom) return `<Buffer ${hexBytes(value, MAX_BUFFER_BYTES)}>`;
  if (value instanceof URLSearchParams || value instanceof QueryIterator) return showQuery(layout, value, level);
  const summary = layout.isCustom ? summaryOf(value) : undefined;
  if (summary !== undefined)
    return level > layout.depth ? `[${classNameOf(value)}]` : `${classNameOf(value)} ${show(layout, summary, level)}`;
  if (layout.showsHidden || !layout.isCustom) requireKnownInside(layout, value);
  const name = classNameOf(value);
  let label = labelOf(layout, value);
  let open = label === "" ? openingOf(value, name) : "{";
  const close = value instanceof IndexedMethods ? "]" : "}";
  const hidden = layout.showsHidden ? hiddenKey(value) : undefined;
  if (hidden === undefined && isEmpty(value, label))
    return label === "" ? open + close : paintLabel(layout, value, label);
  if (level > layout.depth) {
    if (value instanceof RegExp) return paintLabel(layout, value, label);
    const kind =
      typeof value === "function" ? "Function" : value instanceof NativeIterator ? `Object [${typeName(value)}]` : name;
    return layout.paint(name.startsWith("[") ? name : `[${kind}]`, CYAN);
  }

  pushElement(ancestors, value);
  layout.latestLevel = level;
  let entries: string[] = [];
  addContents(layout, entries, value, level);
  const contentCount = entries.length;
  if (value instanceof RegExp && hidden) addEntry(layout, entries, hidden, value.lastIndex, level);
  if (Array.isArray(value) && hidden) addEntry(layout, entries, hidden, value.length, level, true);
  addProperties(layout, entries, value, label, level);
  truncate(ancestors, ancestors.length - 1);

  if (layout.sorted) {
    const kept = value instanceof IndexedMethods ? contentCount : 0;
    entries = entries.slice(0, kept).concat(entries.slice(kept).sort(layout.order));
  }
  if (numberIn(circular, value) > 0) {
    const reference = layout.paint(`<ref *${numberIn(circular, value)}>`, CYAN);
    if (layout.isPacked) open = `${reference} ${open}`;
    else label = label === "" ? reference : `${reference} ${label}`;
  }
  const rows = value instanceof IndexedMethods ? inRows(layout, entries, value) : entries;
  return layout.enclose(label, open, rows, close, rows === entries && layout.latestLevel - level < layout.compact);
}

function inRows(layout: Layout, entries: string[], array: ArrayLike<unknown>): string[] {
  if (entries.length <= 6 || layout.compact < 1) return entries;
  let isNumeric = true;
  for (let index = 0; index < entries.length; index++) {
    const element = hasElement(array, index) ? elementAt(array, index) : undefined;
    isNumeric &&= typeof element === "number" || typeof element === "bigint";
  }
  const count = entries.length > layout.maxArrayLength ? entries.length - 1 : entries.length;
  const limit = layout.compact < 4 ? layout.compact * 4 : 15;
  return groupInColumns(entries, count, layout.breakLength - layout.indentation, limit | 0, isNumeric);
}

/** The text of an object that has one of its own, to which any properties are added. */
function labelOf(layout: Layout, value: object): string {
  if (typeof value === "function") return functionLabel(value);
  const primitive = primitiveIn(value);
  if (primitive !== undefined) return wrapperLabel(primitive);
  if (value instanceof Error) return indentLines(errorLabel(value), spaces(layout.indentation));
  if (value instanceof RegExp) return value.toString();
  if (value instanceof Date) return value.toJSON() ?? "Invalid Date";
  return "";
}

/** A label has its colour only when it stands alone. */
function paintLabel(layout: Layout, value: object, label: string): string {
  if (value instanceof Error) return label;
  return layout.paint(label, value instanceof RegExp ? RED : value instanceof Date ? MAGENTA : CYAN);
}

function hiddenKey(value: object): string | undefined {
  return Array.isArray(value) ? "[length]" : value instanceof RegExp ? "[lastIndex]" : undefined;
}

/** Node would show how it has built the other kinds of object. */
function requireKnownInside(layout: Layout, value: object): void {
  const name = typeName(value);
  const isPlain =
    name === "Object" || name === "Array" || name === "Map" || name === "Set" || name === "Date" || name === "RegExp";
  if (layout.showsHidden ? typeof value === "function" || !isPlain : value instanceof URL) {
    throw new TypeError(`The hidden properties of ${name || "a function"} cannot be printed`);
  }
}

function errorLabel(error: Error): string {
  const name = `${error.name}`;
  const className = classNameOf(error);
  let text = `${error.stack}`;
  if (className !== name && name.endsWith("Error") && text.startsWith(name)) {
    text = (className.includes(name) ? className : `${className} [${name}]`) + text.slice(name.length);
  }
  return text.includes("\n    at ") ? text : `[${text}]`;
}

/** A tag that is printed among the properties is not repeated before them. */
function showsTag(value: object): boolean {
  return isIrregular(value)
    ? isEnumerable(value, Symbol.toStringTag)
    : givenAttributes(value, Symbol.toStringTag) === 0;
}

function openingOf(value: object, name: string): string {
  if (value instanceof Buffer) return `${name}(${value.length}) [Uint8Array] [`;
  if (value instanceof IndexedMethods) return name === "Array" ? "[" : `${name}(${value.length}) [`;
  if (value instanceof ArgumentsObject) return "[Arguments] {";
  if (value instanceof Map) return `${name}(${value.size}) ${name === "Map" ? "" : "[Map] "}{`;
  if (value instanceof Set) return `${name}(${value.size}) ${name === "Set" ? "" : "[Set] "}{`;
  if (value instanceof EntryIterator) return "[Map Entries] {";
  if (value instanceof PairIterator) return "[Set Entries] {";
  if (value instanceof TableIterator) return `[${typeName(value)}] {`;
  if (value instanceof NativeIterator || value instanceof NativeAsyncIterator) return `Object [${typeName(value)}] {`;
  const tag = (value as Tagged)[Symbol.toStringTag];
  if (value instanceof TemporalValue && tag === `Temporal.${name}`) return `${tag} {`;
  if (tag === "Module" && name.startsWith("[")) return "[Module: null prototype] {";
  if (name === "Object" && (typeof tag !== "string" || tag === "" || showsTag(value))) return "{";
  return typeof tag === "string" && tag !== "" && tag !== name ? `${name} [${tag}] {` : `${name} {`;
}

/** An error's name and message are left out where its label already shows them, and a wrapper's characters. */
function irregularKeys(value: object, label: string): (string | symbol)[] {
  const primitive = primitiveIn(value);
  const first = value instanceof IndexedMethods ? value.length : typeof primitive === "string" ? primitive.length : 0;
  return ownKeys(value).filter((key) => {
    if (typeof key === "string" && +key < first && `${+key}` === key) return false;
    const isShown =
      value instanceof Error &&
      (key === "name" || key === "message") &&
      label.includes(`${key === "name" ? value.name : value.message}`);
    return !isShown && isEnumerable(value, key);
  });
}

function hasProperties(value: object, label: string): boolean {
  if (isIrregular(value)) return irregularKeys(value, label).length > 0;
  const count = propertyCount(value);
  for (let position = 0; position < count; position++) if (enumerableKey(value, position) !== undefined) return true;
  return false;
}

function isEmpty(value: object, label: string): boolean {
  if (hasProperties(value, label)) return false;
  if (value instanceof IndexedMethods) return value.length === 0;
  if (value instanceof Map || value instanceof Set) return value.size === 0;
  if (value instanceof Error) return !("cause" in value) && !(value instanceof AggregateError);
  return !(
    value instanceof Promise ||
    value instanceof WeakMap ||
    value instanceof WeakSet ||
    value instanceof TableIterator ||
    value instanceof ArrayBuffer ||
    value instanceof DataView ||
    value instanceof URL
  );
}

function keyLabel(layout: Layout, key: string | symbol): string {
  if (typeof key === "symbol") return `[${layout.paint(key.toString(), GREEN)}]`;
  return key === "__proto__" ? "['__proto__']" : isPlainName(key) ? key : layout.paint(quote(key), GREEN);
}

function addProperties(layout: Layout, entries: string[], value: object, label: string, level: number): void {
  const isIndexed = value instanceof IndexedMethods;
  if (isIrregular(value)) {
    for (const key of irregularKeys(value, label)) {
      const accessor = accessorLabel(value, key);
      if (accessor === "") addEntry(layout, entries, keyLabel(layout, key), ownProperty(value, key), level, isIndexed);
      else pushElement(entries, `${keyLabel(layout, key)}: ${layout.paint(accessor, CYAN)}`);
    }
  } else {
    const count = propertyCount(value);
    for (let position = 0; position < count; position++) {
      const key = enumerableKey(value, position);
      if (key !== undefined)
        addEntry(layout, entries, keyLabel(layout, key), propertyValue(value, position), level, isIndexed);
    }
  }
  if (value instanceof Error && "cause" in value && !isEnumerable(value, "cause"))
    addEntry(layout, entries, "[cause]", value.cause, level);
  if (value instanceof AggregateError) addEntry(layout, entries, "[errors]", value.errors, level);
}

function addEntry(
  layout: Layout,
  entries: string[],
  name: string,
  value: unknown,
  level: number,
  isInArray = false,
): void {
  const isDeeper = layout.isPacked && !isInArray;
  if (isDeeper) layout.indentation++;
  const text = showInside(layout, value, level);
  const gap = isDeeper && displayWidth(text) > layout.breakLength ? `\n${spaces(layout.indentation + 2)}` : " ";
  if (isDeeper) layout.indentation--;
  pushElement(entries, `${name}:${gap}${text}`);
}

/** Adds what a built-in object holds apart from its properties. */
function addContents(layout: Layout, entries: string[], value: object, level: number): void {
  if (value instanceof IndexedMethods) {
    addElements(layout, entries, value, level);
  } else if (value instanceof TableIterator) {
    addRemaining(layout, entries, value, level);
  } else if (value instanceof Map) {
    for (const [key, item] of value) {
      if (entries.length >= layout.maxArrayLength) break;
      pushElement(entries, `${showInside(layout, key, level)} => ${showInside(layout, item, level)}`);
    }
    addRemainder(entries, value.size - entries.length);
  } else if (value instanceof Set) {
    for (const item of value) {
      if (entries.length >= layout.maxArrayLength) break;
      pushElement(entries, showInside(layout, item, level));
    }
    addRemainder(entries, value.size - entries.length);
  } else if (value instanceof WeakMap || value instanceof WeakSet) {
    pushElement(entries, layout.paint("<items unknown>", CYAN));
  } else if (value instanceof Promise) {
    if (value.state === PENDING) pushElement(entries, layout.paint("<pending>", CYAN));
    else if (value.state !== REJECTED) pushElement(entries, showInside(layout, value.value, level));
    else pushElement(entries, `${layout.paint("<rejected>", CYAN)} ${showInside(layout, value.reason, level)}`);
  } else if (value instanceof ArrayBuffer) {
    pushElement(
      entries,
      (value as { detached?: boolean }).detached
        ? layout.paint("(detached)", CYAN)
        : `${layout.paint("[Uint8Contents]", CYAN)}: <${hexBytes(new Uint8Array(value), layout.maxArrayLength)}>`,
    );
    addEntry(layout, entries, "byteLength", value.byteLength, level);
  } else if (value instanceof DataView) {
    addEntry(layout, entries, "byteLength", value.byteLength, level);
    addEntry(layout, entries, "byteOffset", value.byteOffset, level);
    addEntry(layout, entries, "buffer", value.buffer, level);
  } else if (value instanceof URL) {
    const { href, origin, protocol, username, password, host, hostname, port, pathname, search, searchParams, hash } =
      value;
    const parts = {
      href,
      origin,
      protocol,
      username,
      password,
      host,
      hostname,
      port,
      pathname,
      search,
      searchParams,
      hash,
    };
    addProperties(layout, entries, parts, "", level);
  }
}

function addElements(layout: Layout, entries: string[], array: ArrayLike<unknown>, level: number): void {
  let index = 0;
  while (index < array.length && entries.length < layout.maxArrayLength) {
    const start = index;
    while (index < array.length && !hasElement(array, index)) index = nextElement(array, index + 1);
    if (index > start) pushElement(entries, layout.paint(`<${counted(index - start, "empty item")}>`, GREY));
    else pushElement(entries, showInside(layout, elementAt(array, index++), level));
  }
  addRemainder(entries, array.length - index);
}

export function addRemainder(entries: string[], count: number): void {
  if (count > 0) pushElement(entries, `... ${counted(count, "more item")}`);
}

function hexBytes(bytes: Uint8Array, limit: number): string {
  let text = "";
  for (let index = 0; index < bytes.length && index < limit; index++) {
    text += (index > 0 ? " " : "") + hexDigits(elementAt(bytes, index), 2, "0123456789abcdef");
  }
  return bytes.length > limit ? `${text} ... ${counted(bytes.length - limit, "more byte")}` : text;
}
