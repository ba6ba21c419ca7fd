// `Intl.Segmenter` for graphemes. The pattern is the one that Unicode's report on text segmentation gives for an
// extended grapheme cluster, with each class spelt in general categories and ranges.
import type { AsString } from "../intrinsics.ts";

const PREPEND =
  "[\\u0600-\\u0605\\u06dd\\u070f\\u0890\\u0891\\u08e2\\u0d4e\\u{110bd}\\u{110cd}\\u{111c2}\\u{111c3}\\u{113d1}\\u{1193f}\\u{11941}\\u{11a84}-\\u{11a89}\\u{11d46}\\u{11f02}]";
const EXTEND = "[\\p{Grapheme_Extend}\\p{Emoji_Modifier}]";
/** The spacing marks, most of them Myanmar's, that start a cluster of their own. */
const APART =
  "[\\u102b\\u102c\\u1038\\u1062-\\u1064\\u1067-\\u106d\\u1083\\u1087-\\u108c\\u108f\\u109a-\\u109c\\u1a61\\u1a63\\u1a64\\uaa7b\\uaa7d\\u{11720}\\u{11721}]";
const FOLLOWER = `(?:${EXTEND}|\\u200d|(?!${APART})[\\p{Mc}\\u0e33\\u0eb3])`;
const CONTROL = `(?!${PREPEND}|${FOLLOWER})[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]|(?=\\p{Cn})\\p{Default_Ignorable_Code_Point}`;
const CONSONANT =
  "[\\u0915-\\u0939\\u0958-\\u095f\\u0978-\\u097f\\u0995-\\u09b9\\u09dc-\\u09df\\u09f0\\u09f1\\u0a95-\\u0ab9\\u0af9\\u0b15-\\u0b39\\u0b5c-\\u0b5f\\u0b71\\u0c15-\\u0c39\\u0c58-\\u0c5a\\u0d15-\\u0d3a]";
const LINKER = "[\\u094d\\u09cd\\u0acd\\u0b4d\\u0c4d\\u0d4d]";
const IN_CONJUNCT = `(?:(?!\\u200c)${EXTEND}|\\u200d)`;
const LEADING = "[\\u1100-\\u115f\\ua960-\\ua97c]";
const VOWEL = "[\\u1160-\\u11a7\\ud7b0-\\ud7c6]";
const TRAILING = "[\\u11a8-\\u11ff\\ud7cb-\\ud7fb]";

const FIRST_SYLLABLE = 0xac00;
const LAST_SYLLABLE = 0xd7a3;
/** Each Hangul syllable that ends in its vowel is followed by this many that end in a consonant. */
const ENDINGS = 27;

function openSyllables(): string {
  let text = "";
  for (let unit = FIRST_SYLLABLE; unit <= LAST_SYLLABLE; unit += ENDINGS + 1) text += String.fromCharCode(unit);
  return `[${text}]`;
}

const CORE = [
  `${LEADING}*(?:(?:${openSyllables()}|${VOWEL})${VOWEL}*|[\\uac00-\\ud7a3])${TRAILING}*|${LEADING}+|${TRAILING}+`,
  "\\p{Regional_Indicator}{2}",
  `\\p{Extended_Pictographic}(?:${EXTEND}*\\u200d\\p{Extended_Pictographic})*`,
  `${CONSONANT}(?:(?:(?!${LINKER})${IN_CONJUNCT})*${LINKER}${IN_CONJUNCT}*${CONSONANT})+`,
  `(?!${CONTROL})[^]`,
].join("|");

const CLUSTER = new RegExp(`\\r\\n|${CONTROL}|${PREPEND}*(?:${CORE})${FOLLOWER}*`, "uy");

interface Segment {
  segment: string;
  index: number;
  input: string;
}

/** @name Object */
class Segments {
  private readonly input: string;

  constructor(input: string) {
    this.input = input;
  }

  containing(position = 0): Segment | undefined {
    for (const found of this)
      if (position >= found.index && position < found.index + found.segment.length) return found;
    return undefined;
  }

  *[Symbol.iterator](): Generator<Segment> {
    const { input } = this;
    for (let index = 0; index < input.length; ) {
      CLUSTER.lastIndex = index;
      const segment = (CLUSTER.exec(input) as RegExpExecArray)[0];
      yield { segment, index, input };
      index += segment.length;
    }
  }
}

export class Segmenter {
  private readonly granularity: string;

  constructor(_locales?: unknown, options?: { granularity?: string }) {
    this.granularity = options?.granularity ?? "grapheme";
  }

  /** The refusal waits until here, since a package may make a segmenter that it never uses. */
  segment(input: AsString): Segments {
    if (this.granularity !== "grapheme") throw new RangeError(`Text cannot be segmented by ${this.granularity}`);
    return new Segments(input);
  }
}
