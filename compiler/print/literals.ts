// String literals. They are packed, and unpacked into cells at start-up: on disk a cell would be larger than most texts.
import { deflateRawSync } from "node:zlib";
import { packedNumber } from "../low/packing.ts";
import { memoize } from "../memoize.ts";
import { comment, initializer } from "./spelling.ts";

/** Below this many bytes, the code that expands them would use up most of the saving. */
const MIN_COMPRESSED_SIZE = 8192;

/** What `ts_inflate` may read past the end of a stream. */
export const READ_AHEAD = [0, 0, 0, 0];

const isUnit = (text: string): boolean => text.length === 1 && text.charCodeAt(0) < 256;

export class Literals {
  private readonly numbers = new Map<string, number>();

  nameOf(text: string): string {
    if (text === "") return "TS_EMPTY";
    return isUnit(text) ? `TS_UNIT(${text.charCodeAt(0)})` : `TS_TEXT(${this.numberOf(text)})`;
  }

  addressOf(text: string): string {
    if (text === "") return "TS_EMPTY";
    return isUnit(text) ? `&ts_unit_strings[${text.charCodeAt(0)}]` : `&ts_literals[${this.numberOf(text)}]`;
  }

  /** Each length is doubled, plus one for a wide text, and written seven bits to a byte. The narrow units follow. */
  write(): { definitions: string; unpack: string } {
    const lengths: number[] = [];
    const units: number[] = [];
    const wide: number[] = [];
    for (const text of this.numbers.keys()) {
      const isWide = /[^\0-\xff]/.test(text);
      lengths.push(...packedNumber(text.length * 2 + Number(isWide)));
      for (let index = 0; index < text.length; index++) (isWide ? wide : units).push(text.charCodeAt(index));
    }
    const narrow = lengths.concat(units);
    const isCompressed = narrow.length >= MIN_COMPRESSED_SIZE;
    const bytes = isCompressed ? deflateRawSync(Uint8Array.from(narrow), { level: 9, memLevel: 6 }) : narrow;
    const definitions = [
      `ts_string ts_literals[${this.numbers.size + 1}];`,
      `const ts_i32 ts_literal_count = ${this.numbers.size};`,
      ...(isCompressed ? [`static unsigned char expanded_literals[${narrow.length}];`] : []),
      `static const unsigned char packed_literals[] = ${initializer([...bytes, ...(isCompressed ? READ_AHEAD : [0])], 24)};`,
      `static const unsigned short wide_units[] = ${initializer([...wide, 0], 16)};`,
    ];
    const packed = isCompressed ? "ts_inflate(expanded_literals, packed_literals)" : "packed_literals";
    return {
      definitions: definitions.join("\n\n"),
      unpack: `ts_unpack_literals(${this.numbers.size}, ${packed}, ${lengths.length}, wide_units);`,
    };
  }

  private numberOf(text: string): string {
    return `${memoize(this.numbers, text, () => this.numbers.size)} ${comment(text)}`;
  }
}
