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
  sorted?: boolean;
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

export class Layout {
  depth = 2;
  colors = false;
  /** How many of the innermost levels may share a line. */
  compact = 3;
  breakLength = 80;
  maxArrayLength = 100;
  maxStringLength = 10000;
  sorted = false;

  indentation = 0;
  /** The level of the object that was opened last. */
  latestLevel = 0;
  readonly ancestors: object[] = [];
  /** The objects that were found inside themselves. Each is known by its position, plus one. */
  readonly circular: object[] = [];

  configure(options: InspectOptions): void {
    const { depth, compact, maxArrayLength, maxStringLength } = options;
    if (depth !== undefined) this.depth = depth ?? Infinity;
    if (maxArrayLength !== undefined) this.maxArrayLength = maxArrayLength ?? Infinity;
    if (maxStringLength !== undefined) this.maxStringLength = maxStringLength ?? Infinity;
    if (compact !== undefined) this.compact = compact === true ? Infinity : compact === false ? 0 : compact;
    this.breakLength = options.breakLength ?? this.breakLength;
    this.colors = options.colors === true;
    this.sorted = options.sorted === true;
  }

  paint(text: string, color: number): string {
    return this.colors ? `\x1b[${color}m${text}\x1b[${color === BOLD ? 22 : 39}m` : text;
  }

  private fitsOnLine(entries: string[], opening: string): boolean {
    let length = 2 * entries.length + this.indentation + opening.length + 10;
    for (const entry of entries) {
      if (entry.includes("\n")) return false;
      length += entry.length;
      if (this.colors) length -= colorLength(entry);
    }
    return length <= this.breakLength && !opening.includes("\n");
  }

  /** `label` is what precedes the braces of a function, an error or a circular object. */
  enclose(label: string, open: string, entries: string[], close: string, mayShareLine: boolean): string {
    const isOneLine = mayShareLine && this.fitsOnLine(entries, label + open);
    const margin = isOneLine ? " " : `\n${spaces(this.indentation)}`;
    const gap = isOneLine ? margin : `${margin}  `;
    let text = label === "" ? open : `${label} ${open}`;
    for (let index = 0; index < entries.length; index++)
      text += (index > 0 ? "," : "") + gap + elementAt(entries, index);
    return text + margin + close;
  }
}

function colorLength(text: string): number {
  let length = 0;
  for (let at = text.indexOf("\x1b"); at >= 0; at = text.indexOf("\x1b", at + 1)) {
    length += text.indexOf("m", at) + 1 - at;
  }
  return length;
}
