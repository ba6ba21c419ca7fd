import { codeUnit, elementAt, pushElement, truncate } from "../intrinsics.ts";
import { ts_builder_append_range, ts_builder_append_unit, ts_builder_finish, ts_builder_new } from "../text/builder.ts";
import {
  ts_string_matches_at,
  ts_string_parse_digits,
  ts_string_parse_float,
  ts_string_slice,
} from "../text/string-native.ts";
import { ts_json_fill, ts_json_keys_of, ts_json_plain_end } from "./native.ts";
import { firstShape, lengthen, type Shape } from "./shapes.ts";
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

/** With more digits, a number may not fit an int32. */
const MAX_SMALL_DIGITS = 9;

/** @specialize */
function isDigit(unit: number): boolean {
  return unit >= ZERO && unit <= ZERO + 9;
}

class Parser {
  private readonly text: string;
  private position = 0;
  private readonly values: unknown[] = [];

  constructor(text: string) {
    this.text = text;
  }

  document(): unknown {
    const value = this.value(firstShape());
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
    const unit = this.unitAt(this.position);
    return unit > SPACE ? unit : this.skipSpace();
  }

  private skipSpace(): number {
    for (let { position } = this; ; position = (position + 1) & 0x3fffffff) {
      const unit = this.unitAt(position);
      if (unit === SPACE || unit === 10 || unit === 13 || unit === 9) continue;
      this.position = position;
      return unit;
    }
  }

  private skips(unit: number): boolean {
    if (this.nextToken() !== unit) return false;
    this.advance(1);
    return true;
  }

  /** An object here starts from the shape `empty`. */
  private value(empty: Shape): unknown {
    const unit = this.nextToken();
    if (unit === QUOTE) return this.string();
    if (unit === OPEN_BRACE) return this.object(empty);
    if (unit === OPEN_BRACKET) return this.array(empty);
    if (unit === MINUS || isDigit(unit)) return this.number();
    const word = unit === 116 ? "true" : unit === 102 ? "false" : "null";
    for (let index = 0; index < word.length; index++) {
      if (this.unitAt(this.position) !== codeUnit(word, index)) throw this.unexpected();
      this.advance(1);
    }
    return word === "null" ? null : word === "true";
  }

  private object(empty: Shape): Record<string, unknown> {
    const { values } = this;
    const first = values.length;
    const object: Record<string, unknown> = {};
    this.advance(1);
    if (this.skips(CLOSE_BRACE)) return object;
    if (this.nextToken() !== QUOTE) throw this.problem("Expected property name or '}'");
    // While there is a shape, the values wait on the stack.
    let shape: Shape | undefined = empty;
    do {
      if (this.nextToken() !== QUOTE) throw this.problem("Expected double-quoted property name");
      let longer: Shape | undefined = shape && this.knownKey(shape);
      if (longer === undefined) {
        const start = this.position;
        const key = this.string();
        if (!this.skips(COLON)) throw this.problem("Expected ':' after property name");
        longer = shape && lengthen(shape, key, ts_string_slice(this.text, start, this.position));
        if (longer === undefined) {
          if (shape !== undefined) this.assign(object, shape, first);
          object[key] = this.value(empty);
        }
      }
      if (longer !== undefined) pushElement(values, this.value(longer.inner));
      shape = longer;
    } while (this.skips(COMMA));
    if (!this.skips(CLOSE_BRACE)) throw this.problem("Expected ',' or '}' after property value");
    if (shape?.table !== undefined) {
      ts_json_fill(object, shape.table, values, first);
    } else if (shape !== undefined) {
      this.assign(object, shape, first);
      shape.table = ts_json_keys_of(object, shape.size);
    }
    truncate(values, first);
    return object;
  }

  /** Moves past a key and its colon, if they have followed this shape before. */
  private knownKey(shape: Shape): Shape | undefined {
    const { text, position } = this;
    for (let longer = shape.longer; longer !== undefined; longer = longer.alternative) {
      const { spelling } = longer;
      if (position + spelling.length > text.length || !ts_string_matches_at(text, spelling, position)) continue;
      this.advance(spelling.length);
      return longer;
    }
    return undefined;
  }

  private assign(object: Record<string, unknown>, shape: Shape, first: number): void {
    if (shape.parent === undefined) return;
    this.assign(object, shape.parent, first);
    object[shape.key] = elementAt(this.values, first + shape.parent.size);
  }

  private array(empty: Shape): unknown[] {
    const array: unknown[] = [];
    this.advance(1);
    if (this.skips(CLOSE_BRACKET)) return array;
    do pushElement(array, this.value(empty));
    while (this.skips(COMMA));
    if (!this.skips(CLOSE_BRACKET)) throw this.problem("Expected ',' or ']' after array element");
    return array;
  }

  /** Moves past the units that stand for themselves, and returns the next. */
  private skipPlain(): number {
    this.position = ts_json_plain_end(this.text, this.position) & 0x3fffffff;
    return this.unitAt(this.position);
  }

  private string(): string {
    this.advance(1);
    const start = this.position;
    if (this.skipPlain() !== QUOTE) return this.escapedString(start);
    this.advance(1);
    return ts_string_slice(this.text, start, this.position - 1);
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

  /** Returns their value, which is only right if there are few. */
  private digits(complaint: string): number {
    let { position } = this;
    let value = 0;
    for (let unit = this.unitAt(position); isDigit(unit); unit = this.unitAt(position)) {
      value = (value * 10 + unit - ZERO) | 0;
      position = (position + 1) & 0x3fffffff;
    }
    if (position === this.position) throw this.problem(complaint);
    this.position = position;
    return value;
  }

  private number(): number {
    const start = this.position;
    const isNegative = this.unitAt(start) === MINUS;
    if (isNegative) this.advance(1);
    if (this.unitAt(this.position) === ZERO && isDigit(this.unitAt(this.position + 1))) {
      this.advance(1);
      throw this.problem("Unexpected number");
    }
    const whole = this.digits("No number after minus sign");
    const next = this.unitAt(this.position);
    if (next !== POINT && (next | 32) !== LETTER_E && this.position - start <= MAX_SMALL_DIGITS)
      return isNegative ? -whole : whole;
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
