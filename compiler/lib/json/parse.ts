import { codeUnit, elementAt, pushElement, setElement } from "../intrinsics.ts";
import {
  ts_builder_append_range,
  ts_builder_append_unit,
  ts_builder_finish,
  ts_builder_new,
  ts_json_plain_end,
} from "../text/builder.ts";
import {
  ts_string_matches_at,
  ts_string_parse_digits,
  ts_string_parse_float,
  ts_string_slice,
} from "../text/string-native.ts";
import {
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  LETTER_E,
  MINUS,
  OPEN_BRACE,
  OPEN_BRACKET,
  PLUS,
  POINT,
  QUOTE,
  SPACE,
  ZERO,
} from "./units.ts";

const END = -1;

const ESCAPES = '"\\/bfnrt';
const ESCAPED = '"\\/\b\f\n\r\t';
/** Node quotes a short text whole in an error, and of a longer one this much on each side. */
const EXCERPT = 10;

/** Keys repeat, and one that is met again needs neither a new string nor a new hash. */
const KEY_CACHE_SIZE = 128;
const recentKeys: string[] = new Array<string>(KEY_CACHE_SIZE).fill("");

/** @specialize */
function isDigit(unit: number): boolean {
  return unit >= ZERO && unit <= ZERO + 9;
}

class Parser {
  private readonly text: string;
  private position = 0;

  constructor(text: string) {
    this.text = text;
  }

  document(): unknown {
    const value = this.value();
    if (this.nextToken() !== END) throw this.problem("Unexpected non-whitespace character", "after");
    return value;
  }

  private unitAt(position: number): number {
    return position < this.text.length ? codeUnit(this.text, position) : END;
  }

  private advance(count: number): void {
    this.position = (this.position + count) & 0x3fffffff;
  }

  private nextToken(): number {
    for (; ; this.advance(1)) {
      const unit = this.unitAt(this.position);
      if (unit > SPACE || (unit !== SPACE && unit !== 10 && unit !== 13 && unit !== 9)) return unit;
    }
  }

  private skips(unit: number): boolean {
    if (this.nextToken() !== unit) return false;
    this.advance(1);
    return true;
  }

  private value(): unknown {
    const unit = this.nextToken();
    if (unit === QUOTE) return this.string(false);
    if (unit === OPEN_BRACE) return this.object();
    if (unit === OPEN_BRACKET) return this.array();
    if (unit === MINUS || isDigit(unit)) return this.number();
    const word = unit === 116 ? "true" : unit === 102 ? "false" : "null";
    for (let index = 0; index < word.length; index++) {
      if (this.unitAt(this.position) !== codeUnit(word, index)) throw this.unexpected();
      this.advance(1);
    }
    return word === "null" ? null : word === "true";
  }

  private object(): Record<string, unknown> {
    const object: Record<string, unknown> = {};
    this.advance(1);
    if (this.skips(CLOSE_BRACE)) return object;
    if (this.nextToken() !== QUOTE) throw this.problem("Expected property name or '}'");
    do {
      if (this.nextToken() !== QUOTE) throw this.problem("Expected double-quoted property name");
      const key = this.string(true);
      if (!this.skips(COLON)) throw this.problem("Expected ':' after property name");
      object[key] = this.value();
    } while (this.skips(COMMA));
    if (!this.skips(CLOSE_BRACE)) throw this.problem("Expected ',' or '}' after property value");
    return object;
  }

  private array(): unknown[] {
    const array: unknown[] = [];
    this.advance(1);
    if (this.skips(CLOSE_BRACKET)) return array;
    do pushElement(array, this.value());
    while (this.skips(COMMA));
    if (!this.skips(CLOSE_BRACKET)) throw this.problem("Expected ',' or ']' after array element");
    return array;
  }

  /** Moves past the units that stand for themselves, and returns the next. */
  private skipPlain(): number {
    this.position = ts_json_plain_end(this.text, this.position) & 0x3fffffff;
    return this.unitAt(this.position);
  }

  private string(isKey: boolean): string {
    this.advance(1);
    const start = this.position;
    if (this.skipPlain() !== QUOTE) return this.escapedString(start);
    const end = this.position;
    this.advance(1);
    if (!isKey) return ts_string_slice(this.text, start, end);
    const slot =
      (codeUnit(this.text, start) * 7 + codeUnit(this.text, end - 1) * 3 + end - start) & (KEY_CACHE_SIZE - 1);
    const recent = elementAt(recentKeys, slot);
    if (recent.length === end - start && ts_string_matches_at(this.text, recent, start)) return recent;
    const key = ts_string_slice(this.text, start, end);
    setElement(recentKeys, slot, key);
    return key;
  }

  private escapedString(first: number): string {
    const builder = ts_builder_new();
    for (let start = first; ; start = this.position) {
      const unit = this.skipPlain();
      if (unit < SPACE)
        throw this.problem(unit === END ? "Unterminated string" : "Bad control character in string literal");
      ts_builder_append_range(builder, this.text, start, this.position);
      this.advance(1);
      if (unit === QUOTE) return ts_builder_finish(builder);
      ts_builder_append_unit(builder, this.escape());
    }
  }

  private escape(): number {
    const letter = this.text[this.position];
    if (letter === undefined) throw this.unexpected();
    const simple = ESCAPES.indexOf(letter);
    if (simple < 0 && letter !== "u") throw this.problem("Bad escaped character");
    this.advance(1);
    if (simple >= 0) return codeUnit(ESCAPED, simple);
    let unit = 0;
    for (let count = 0; count < 4; count++) {
      const digit = ts_string_parse_digits(this.text.charAt(this.position), 0, 16);
      if (digit !== digit) throw this.problem("Bad Unicode escape");
      unit = (unit << 4) | digit;
      this.advance(1);
    }
    return unit;
  }

  private digits(complaint: string): void {
    if (!isDigit(this.unitAt(this.position))) throw this.problem(complaint);
    while (isDigit(this.unitAt(this.position))) this.advance(1);
  }

  private number(): number {
    const start = this.position;
    if (this.unitAt(start) === MINUS) this.advance(1);
    if (this.unitAt(this.position) !== ZERO) this.digits("No number after minus sign");
    else {
      this.advance(1);
      if (isDigit(this.unitAt(this.position))) throw this.problem("Unexpected number");
    }
    if (this.unitAt(this.position) === POINT) {
      this.advance(1);
      this.digits("Unterminated fractional number");
    }
    if ((this.unitAt(this.position) | 32) === LETTER_E) {
      const sign = this.unitAt(this.position + 1);
      this.advance(sign === PLUS || sign === MINUS ? 2 : 1);
      this.digits("Exponent part is missing a number");
    }
    return ts_string_parse_float(this.text, start);
  }

  private problem(what: string, where = "in"): SyntaxError {
    return new SyntaxError(`${what} ${where} JSON at position ${this.position}`);
  }

  private unexpected(): SyntaxError {
    const { text, position } = this;
    if (position >= text.length) return new SyntaxError("Unexpected end of JSON input");
    if (text === "undefined" || text === "[object Object]" || text === "NaN" || text === "Infinity") {
      return new SyntaxError(`"${text}" is not valid JSON`);
    }
    const isLong = text.length > 2 * EXCERPT;
    const cutsStart = isLong && position >= EXCERPT;
    const cutsEnd = isLong && position < text.length - EXCERPT;
    const excerpt = text.slice(cutsStart ? position - EXCERPT : 0, cutsEnd ? position + EXCERPT : text.length);
    return new SyntaxError(
      `Unexpected token '${text[position]}', ${cutsStart ? "..." : ""}"${excerpt}"${cutsEnd ? "..." : ""} is not valid JSON`,
    );
  }
}

export function parseText(text: string): unknown {
  return new Parser(text).document();
}
