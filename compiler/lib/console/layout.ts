// The settings and the state of one `inspect` call, and how entries are set between braces.

import { codeUnit, elementAt } from "../intrinsics.ts";
import { spaces } from "./columns.ts";

export interface InspectOptions {
  depth?: number | null;
  colors?: boolean;
  compact?: boolean | number;
  breakLength?: number;
  maxArrayLength?: number | null;
  maxStringLength?: number | null;
  sorted?: boolean | ((a: string, b: string) => number);
  showHidden?: boolean;
  customInspect?: boolean;
  numericSeparator?: boolean;
  getters?: unknown;
  stylize?: unknown;
}

export const YELLOW = 33;
export const GREEN = 32;
export const RED = 31;
export const MAGENTA = 35;
export const CYAN = 36;
export const GREY = 90;
export const BOLD = 1;

export function indentLines(text: string, indentation: string): string {
  let result = "";
  let copied = 0;
  for (let index = 0; index < text.length; index++) {
    if (codeUnit(text, index) !== 10) continue;
    result += text.slice(copied, index + 1) + indentation;
    copied = index + 1;
  }
  return result + text.slice(copied);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function painted(text: string, color: number): string {
  return `\x1b[${color}m${text}\x1b[${color === BOLD ? 22 : 39}m`;
}

const STYLES: Record<string, number | undefined> = {
  special: CYAN,
  number: YELLOW,
  bigint: YELLOW,
  boolean: YELLOW,
  undefined: GREY,
  null: BOLD,
  string: GREEN,
  symbol: GREEN,
  date: MAGENTA,
  regexp: RED,
};

/** The `stylize` option that an object's own method is given, with colours and without. */
export function styled(text: string, style: string): string {
  const color = STYLES[style];
  return typeof color === "number" ? painted(text, color) : text;
}

export function unstyled(text: string): string {
  return text;
}

/** `inspect.defaultOptions`, once the program has asked for it. */
let defaults: InspectOptions | undefined;

export function defaultOptions(): InspectOptions {
  const { depth, colors, compact, breakLength, maxArrayLength, maxStringLength, sorted } = new Layout();
  defaults ??= {
    showHidden: false,
    depth,
    colors,
    customInspect: true,
    maxArrayLength,
    maxStringLength,
    breakLength,
    compact,
    sorted,
    numericSeparator: false,
  };
  return defaults;
}

export function withDefaultOptions(options: InspectOptions, work: () => string): string {
  const outer = defaultOptions();
  defaults = { ...outer, ...options };
  try {
    return work();
  } finally {
    defaults = outer;
  }
}

export function hasDefaultColors(): boolean {
  return !!defaults?.colors;
}

export class Layout {
  depth = 2;
  colors = false;
  /** How many of the innermost levels may share a line. */
  compact = 3;
  breakLength = 80;
  maxArrayLength = 100;
  maxStringLength = 10000;
  sorted = false;
  order: ((a: string, b: string) => number) | undefined;
  /** Node's old layout, which `compact: true` selects. */
  isPacked = false;
  showsHidden = false;
  /** Whether a Buffer, a URL and an object with a method for it print in their own way. */
  isCustom = true;
  separatesDigits = false;

  indentation = 0;
  /** The level of the object that was opened last. */
  latestLevel = 0;
  readonly ancestors: object[] = [];
  /** The objects that were found inside themselves. Each is known by its position, plus one. */
  readonly circular: object[] = [];

  constructor() {
    if (defaults !== undefined) this.configure(defaults);
  }

  /** As in Node, an option that is given as `undefined` does not keep its default. */
  configure(options: InspectOptions): void {
    const { maxArrayLength, sorted, stylize } = options;
    const hasOwnStyles = stylize && stylize !== styled && stylize !== unstyled;
    if (options.getters || hasOwnStyles || ("maxArrayLength" in options && maxArrayLength === undefined)) {
      throw new TypeError("inspect does not support the options getters and stylize, or an undefined maxArrayLength");
    }
    if ("depth" in options) this.depth = options.depth ?? Infinity;
    if (maxArrayLength !== undefined) this.maxArrayLength = maxArrayLength ?? Infinity;
    if ("maxStringLength" in options) this.maxStringLength = options.maxStringLength ?? Infinity;
    if ("breakLength" in options) this.breakLength = options.breakLength ?? Infinity;
    if ("compact" in options) this.compact = typeof options.compact === "number" ? options.compact : 0;
    if ("colors" in options) this.colors = !!options.colors;
    if ("customInspect" in options) this.isCustom = !!options.customInspect;
    if ("compact" in options) this.isPacked = options.compact === true;
    if ("showHidden" in options) this.showsHidden = !!options.showHidden;
    if ("numericSeparator" in options) this.separatesDigits = !!options.numericSeparator;
    if ("sorted" in options) this.sorted = !!sorted;
    if (typeof sorted === "function") this.order = sorted;
  }

  paint(text: string, color: number): string {
    return this.colors ? painted(text, color) : text;
  }

  /** The length of a text without its colours. */
  lengthOf(text: string): number {
    return this.colors ? text.length - colorLength(text) : text.length;
  }

  private fitsOnLine(entries: string[], opening: string): boolean {
    let length = 2 * entries.length + this.indentation + opening.length + 10;
    for (const entry of entries) {
      if (entry.includes("\n")) return false;
      length += this.lengthOf(entry);
    }
    return length <= this.breakLength && !opening.includes("\n");
  }

  private pack(label: string, open: string, entries: string[], close: string): string {
    let length = entries.length;
    for (const entry of entries) length += this.lengthOf(entry);
    const opening = label === "" ? open : `${open} ${label}`;
    const fits = length <= this.breakLength && 2 * entries.length <= this.breakLength && !label.includes("\n");
    const gap = fits ? " " : `\n${spaces(this.indentation + 2)}`;
    return `${opening}${opening.length === 1 ? " " : gap}${entries.join(`,${gap}`)} ${close}`;
  }

  /** `label` is what precedes the braces of a function, an error or a circular object. */
  enclose(label: string, open: string, entries: string[], close: string, mayShareLine: boolean): string {
    if (this.isPacked) return this.pack(label, open, entries, close);
    const isOneLine = mayShareLine && this.fitsOnLine(entries, label + open);
    const margin = isOneLine ? " " : `\n${spaces(this.indentation)}`;
    const gap = isOneLine ? margin : `${margin}  `;
    let text = label === "" ? open : `${label} ${open}`;
    for (let index = 0; index < entries.length; index++)
      text += (index > 0 ? "," : "") + gap + elementAt(entries, index);
    return text + (entries.length === 0 ? gap : "") + margin + close;
  }
}

function colorLength(text: string): number {
  let length = 0;
  for (let at = text.indexOf("\x1b"); at >= 0; at = text.indexOf("\x1b", at + 1)) {
    length += text.indexOf("m", at) + 1 - at;
  }
  return length;
}
