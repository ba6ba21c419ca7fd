import type { Random } from "./random.ts";

const LATIN1 = ["a", "a", "a", "b", "b", "c", "A", "B", "k", "1", "-", " ", "\n", "_", "é", "É"];
const WIDE = [...LATIN1, "ж", "Ж", "😀", "\ud83d", "ſ", "\u212a", "\u2028"];
const ATOMS =
  String.raw`a a a b b c A k s 1 - - é ж 😀 . . \d \w \W \s \S \n [ab] [^a] [a-c] [^\w] [\s\S] [^] [] [à-я]`.split(" ");
const UNICODE_ATOMS = [...ATOMS, "\\p{L}", "\\P{Ll}", "\\u{1f600}", "[😀b]"];
const QUANTIFIERS = ["*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}", "{1}"];
const SYNTAX =
  String.raw`a b k c u x p 0 1 2 8 41 , - ^ $ . * + ? | \ \ \ ( ) [ ] { } {1} {2,1} (?: (?= (?<! (?<n> <n> (? d B /`.split(
    " ",
  );

class PatternMaker {
  private groups = 0;

  constructor(
    private readonly random: Random,
    private readonly isUnicode: boolean,
  ) {}

  choice(depth: number): string {
    const first = this.sequence(depth);
    return this.random.oneIn(4) ? `${first}|${this.choice(depth)}` : first;
  }

  private sequence(depth: number): string {
    return (this.random.oneIn(12) ? "" : this.term(depth)) + this.random.several(2, () => this.term(depth)).join("");
  }

  private term(depth: number): string {
    const { random } = this;
    if (random.oneIn(10)) return random.pick(["^", "$", "\\b", "\\B"]);
    if (depth > 0 && random.oneIn(8)) return `(?${random.pick(["=", "!", "<=", "<!"])}${this.choice(depth - 1)})`;
    return this.atom(depth) + (random.oneIn(2) ? random.pick(QUANTIFIERS) + random.pick(["", "", "?"]) : "");
  }

  private atom(depth: number): string {
    const { random } = this;
    if (this.groups > 0 && random.oneIn(8)) return `(?:\\${1 + random.below(this.groups)})`;
    if (depth === 0 || !random.oneIn(3)) return random.pick(this.isUnicode ? UNICODE_ATOMS : ATOMS);
    if (random.oneIn(3)) return `(?:${this.choice(depth - 1)})`;
    this.groups++;
    return `(${random.oneIn(5) ? `?<g${this.groups}>` : ""}${this.choice(depth - 1)})`;
  }
}

function outcomes(pattern: RegExp, text: string): unknown[] {
  const match = pattern.exec(text);
  const found = [text, match, match?.index, match?.groups, pattern.lastIndex];
  // Node stops early in a global, sticky replacement of empty matches in UTF-16 text.
  const replaced = pattern.global && pattern.sticky ? text.match(pattern) : text.replace(pattern, "<$&$1>");
  return [...found, replaced, text.split(pattern), text.search(pattern)];
}

export function regExpCase(random: Random, rounds = 1): string {
  const flags = [..."gimsuy"].filter(() => random.oneIn(4)).join("");
  const source = new PatternMaker(random, flags.includes("u")).choice(2);
  // Node, against the specification, lets an assertion match in the middle of a surrogate pair.
  const wide = flags.includes("u") && /\\B|\(\?<?!/.test(source) ? WIDE.filter((piece) => piece !== "😀") : WIDE;
  const texts = Array.from({ length: 3 * rounds }, (_, at) => (at % 3 === 2 ? wide : LATIN1)).map((pieces) =>
    random.text(9, pieces),
  );
  return JSON.stringify([source, flags, texts.map((text) => outcomes(new RegExp(source, flags), text))]);
}

/** Mostly malformed patterns, and the odd ones that old browsers made valid. */
export function regExpSyntaxCase(random: Random): string {
  const source = random.text(6, SYNTAX);
  const flags = random.pick(["", "u"]);
  const text = source.replaceAll("\\", "") + source + "\0\x01\x02\b!A";
  try {
    return JSON.stringify([source, flags, new RegExp(source, flags).source, new RegExp(source, flags).exec(text)]);
  } catch (error) {
    return JSON.stringify([source, flags, (error as Error).name]);
  }
}
