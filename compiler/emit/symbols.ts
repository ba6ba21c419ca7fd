// Code is first written with marks in place of names. What a piece of code uses is then read off its text, so
// whatever is dropped takes its dependencies with it.
import { memoize } from "../memoize.ts";

export class Marks<T> {
  private readonly sign: string;
  private readonly pattern: RegExp;
  private readonly numbers = new Map<T, number>();
  private readonly items: T[] = [];

  /** The sign is a control character, which no other part of the code contains. */
  constructor(sign: string) {
    this.sign = sign;
    this.pattern = new RegExp(`${sign}(\\d+)${sign}`, "g");
  }

  mark(item: T): string {
    return `${this.sign}${memoize(this.numbers, item, () => this.items.push(item) - 1)}${this.sign}`;
  }

  findIn(text: string): T[] {
    const parts = text.split(this.sign);
    const found: T[] = [];
    for (let position = 1; position < parts.length; position += 2) found.push(this.items[Number(parts[position])]);
    return found;
  }

  replaceIn(text: string, nameOf: (item: T) => string): string {
    return text.replace(this.pattern, (_, number: string) => nameOf(this.items[Number(number)]));
  }
}

/** The start of a C name. Callers add a suffix, which also keeps it from being a reserved word. */
export function identifier(name: string, fallback: string): string {
  return (
    name
      .replace(/[^A-Za-z0-9]+/g, "_")
      .replace(/^[_0-9]+|_$/g, "")
      .slice(0, 24) || fallback
  );
}

const MAX_C_STRING_BYTES = 400;

/** A C string literal of text that is only ever shown to a person. */
export function cString(text: string): string {
  const bytes = [...Buffer.from(text)].slice(0, MAX_C_STRING_BYTES);
  const spell = (byte: number): string =>
    byte >= 32 && byte < 127 && !'"\\?'.includes(String.fromCharCode(byte))
      ? String.fromCharCode(byte)
      : `\\${byte.toString(8).padStart(3, "0")}`;
  return `"${bytes.map(spell).join("")}"`;
}

export function comment(text: string): string {
  return `/* ${text.slice(0, 32).replace(/[^ -~]|[*?\\]/g, ".")} */`;
}
