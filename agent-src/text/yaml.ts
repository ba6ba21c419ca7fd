// YAML 1.2 with the core schema, as far as front matter goes: one document, whose keys are scalars. Explicit keys,
// merges, directives and tags other than !!str are refused, never misread.
//
// It is recursive descent over characters. A block node is given the column of the collection that holds it, and ends
// at the first line that is not indented further. To tell a map from a scalar, the scalar is read and a colon is looked
// for after it, so no character is read more than three times. An alias shares its anchor's value, but counts as that
// much text, which also bounds the work of whoever walks the result.

export type YamlValue = null | boolean | number | string | YamlValue[] | YamlMap;
export type YamlMap = Map<string, YamlValue>;

const MAX_DEPTH = 64;
const MAX_ALIASED_LENGTH = 256 * 1024;
const ESCAPES = '0abt\tnvfre "/\\N_LP';
const ESCAPED = '\0\x07\b\t\t\n\v\f\r\x1b "/\\\x85\xa0\u2028\u2029';
const NUMBER = /^([-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?|0o[0-7]+|0x[\da-fA-F]+)$/;

function resolved(text: string): YamlValue {
  if (["~", "null", "Null", "NULL"].includes(text)) return null;
  if (["true", "True", "TRUE"].includes(text)) return true;
  if (["false", "False", "FALSE"].includes(text)) return false;
  if (/^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/.test(text)) return Number(text.replace(/\.inf/i, "Infinity"));
  return NUMBER.test(text) ? Number(text) : text;
}

/** One line break reads as a space, and each further one as itself. */
function folded(breaks: number): string {
  return breaks === 1 ? " " : "\n".repeat(breaks - 1);
}

class Reader {
  private at = 0;
  private lineStart = 0;
  private depth = 0;
  /** How many brackets are open. */
  private flows = 0;
  private isTaggedAsText = false;
  private aliasedLength = 0;
  private readonly anchors = new Map<string, { value: YamlValue; length: number }>();

  constructor(private readonly text: string) {}

  document(): YamlValue {
    const value = this.block(-1, true, false);
    this.skip();
    if (this.next !== "") throw this.fault("unexpected text");
    return value;
  }

  private get next(): string {
    return this.text.charAt(this.at);
  }

  private get column(): number {
    return this.at - this.lineStart;
  }

  private fault(problem: string): Error {
    return new Error(`${problem} at ${JSON.stringify(this.text.slice(this.at, this.at + 20).split("\n")[0])}`);
  }

  /** The end of the text is one of any characters. */
  private isAmong(characters: string, offset = 0): boolean {
    return characters.includes(this.text.charAt(this.at + offset));
  }

  private endsWord(offset: number): boolean {
    return this.isAmong(this.flows > 0 ? " \t\n,[]{}" : " \t\n", offset);
  }

  private isMark(mark: string): boolean {
    return this.next === mark && this.endsWord(1);
  }

  private skipBlanks(): void {
    while (this.next === " " || this.next === "\t") this.at++;
  }

  /** Passes blanks and line breaks, and counts the breaks. */
  private skipLines(): number {
    let breaks = 0;
    for (this.skipBlanks(); this.next === "\n"; this.skipBlanks()) {
      this.lineStart = ++this.at;
      breaks++;
    }
    return breaks;
  }

  /** Passes comments too. */
  private skip(): void {
    for (this.skipLines(); this.next === "#" && this.isAmong(" \t\n", -1); this.skipLines()) {
      while (!this.isAmong("\n")) this.at++;
    }
  }

  /** Whether this line starts with more than `indent` spaces. A tab does not indent. */
  private isIndented(indent: number): boolean {
    for (let i = 0; i <= indent; i++) if (this.text.charAt(this.lineStart + i) !== " ") return false;
    return true;
  }

  /** `mayOpen` lets a collection start on this line. A list that is a map's value may stand in the map's own column. */
  private block(indent: number, mayOpen: boolean, isInMap: boolean): YamlValue {
    const line = this.lineStart;
    this.skip();
    const isOnNewLine = this.lineStart > line;
    const isItem = this.isMark("-");
    if (this.next === "" || (isOnNewLine && !this.isIndented(isInMap && isItem ? indent - 1 : indent))) return null;
    if ((mayOpen || isOnNewLine) && (isItem || this.isAtKey(indent))) {
      return this.nested(() => (isItem ? this.list() : this.map()));
    }
    if (this.isAmong("&!")) return this.withProperty(() => this.block(indent, false, isInMap));
    return this.isAmong("|>") ? this.blockScalar(indent) : this.inline(indent);
  }

  private nested(read: () => YamlValue): YamlValue {
    if (++this.depth > MAX_DEPTH) throw this.fault("too many levels");
    const value = read();
    this.depth--;
    return value;
  }

  /** Moves to the next entry of a block collection, if it has one. */
  private hasEntryAt(column: number): boolean {
    this.skip();
    return this.next !== "" && this.column === column && this.isIndented(column - 1);
  }

  private openCollection(): number {
    if (this.text.slice(this.lineStart, this.at).includes("\t")) throw this.fault("a tab as indentation");
    return this.column;
  }

  private list(): YamlValue {
    const column = this.openCollection();
    const items: YamlValue[] = [];
    do {
      this.at++;
      items.push(this.block(column, true, false));
    } while (this.hasEntryAt(column) && this.isMark("-"));
    return items;
  }

  private map(): YamlValue {
    const column = this.openCollection();
    const map: YamlMap = new Map();
    do {
      if (!this.isAtKey(column)) throw this.fault("a key is missing");
      const key = this.inline(column);
      this.skipBlanks();
      this.at++;
      this.put(map, key, this.block(column, false, true));
    } while (this.hasEntryAt(column));
    return map;
  }

  private put(map: YamlMap, key: YamlValue, value: YamlValue): void {
    if ((typeof key === "object" && key !== null) || key === "<<") throw this.fault("an unsupported key");
    const name = String(key ?? "");
    if (map.has(name)) throw new Error(`${name} is given twice`);
    map.set(name, value);
  }

  private isAtKey(indent: number): boolean {
    if (this.isAmong("[{&!*|>")) return false;
    const { at, lineStart } = this;
    this.inline(indent);
    this.skipBlanks();
    const isKey = this.lineStart === lineStart && this.isMark(":");
    this.at = at;
    this.lineStart = lineStart;
    return isKey;
  }

  private word(): string {
    const start = this.at;
    while (!this.isAmong(" \t\n,[]{}")) this.at++;
    return this.text.slice(start, this.at);
  }

  /** Reads an anchor or a tag, and then the node that it belongs to. */
  private withProperty(read: () => YamlValue): YamlValue {
    const start = this.at + this.aliasedLength;
    const property = this.word();
    const isTag = property === "!!str";
    if (!isTag && (property[0] === "!" || property === "&")) throw this.fault(`an unsupported ${property}`);
    this.isTaggedAsText ||= isTag;
    const value = this.nested(read) ?? (this.isTaggedAsText ? "" : null);
    this.isTaggedAsText = false;
    if (isTag && typeof value !== "string") throw this.fault("!!str is not on text");
    if (!isTag) this.anchors.set(property.slice(1), { value, length: this.at + this.aliasedLength - start });
    return value;
  }

  private inline(indent: number): YamlValue {
    const first = this.next;
    if (first === '"' || first === "'") return this.quoted(indent);
    if (first === "[" || first === "{") return this.nested(() => this.flow(indent));
    if (first === "&" || first === "!") return this.withProperty(() => this.flowNode(indent));
    if (first !== "*") return this.plain(indent);
    const anchor = this.anchors.get(this.word().slice(1));
    if (anchor === undefined) throw this.fault("an alias without an anchor");
    this.aliasedLength += anchor.length;
    if (this.aliasedLength > MAX_ALIASED_LENGTH) throw this.fault("too many aliases");
    return anchor.value;
  }

  private skipInFlow(indent: number): void {
    const line = this.lineStart;
    this.skip();
    const isOutside = this.lineStart > line && !this.isIndented(this.isAmong("]}") ? indent - 1 : indent);
    if (this.next === "" || isOutside) throw this.fault("a bracket is not closed");
  }

  private flowNode(indent: number): YamlValue {
    this.skipInFlow(indent);
    const value = this.isAmong(",]}") ? null : this.inline(indent);
    this.skipInFlow(indent);
    return value;
  }

  private flow(indent: number): YamlValue {
    const closer = this.text[this.at++] === "[" ? "]" : "}";
    const items: YamlValue[] = [];
    const map: YamlMap = new Map();
    this.flows++;
    for (this.skipInFlow(indent); this.next !== closer; this.skipInFlow(indent)) {
      const key = this.inline(indent);
      this.skipInFlow(indent);
      const isPair = this.next === ":";
      if (isPair) this.at++;
      // A pair in a list is a map of its own.
      const holder: YamlMap = closer === "}" ? map : new Map();
      if (isPair || holder === map) this.put(holder, key, isPair ? this.flowNode(indent) : null);
      items.push(isPair ? holder : key);
      if (this.next === ",") this.at++;
      else if (this.next !== closer) throw this.fault("a comma is missing");
    }
    this.flows--;
    this.at++;
    return closer === "]" ? items : map;
  }

  private endsPlain(): boolean {
    if (this.isAmong(this.flows > 0 ? "\n,[]{}" : "\n") || this.isMark(":")) return true;
    return this.next === "#" && this.isAmong(" \t\n", -1);
  }

  private plain(indent: number): YamlValue {
    if (this.isAmong(",]}#|>%@`") || (this.isAmong("-?:") && this.endsWord(1))) throw this.fault("unexpected text");
    let value = "";
    for (;;) {
      const { at: start, lineStart } = this;
      let end = start;
      while (!this.endsPlain()) if (!" \t".includes(this.text[this.at++])) end = this.at;
      value += this.text.slice(start, end);
      const breaks = this.skipLines();
      if (breaks === 0 || this.endsPlain() || !this.isIndented(indent)) {
        this.at = end;
        this.lineStart = lineStart;
        return this.isTaggedAsText ? value : resolved(value);
      }
      value += folded(breaks);
    }
  }

  private quoted(indent: number): string {
    const quote = this.text[this.at++];
    let value = "";
    for (;;) {
      const start = this.at;
      const isJoined = quote === '"' && this.text.startsWith("\\\n", start);
      if (isJoined) this.at++;
      const breaks = this.skipLines();
      if (this.next === "" || (breaks > 0 && !this.isIndented(indent))) throw this.fault("a quote is not closed");
      if (this.at > start) {
        value += isJoined ? "\n".repeat(breaks - 1) : breaks > 0 ? folded(breaks) : this.text.slice(start, this.at);
        continue;
      }
      const character = this.text[this.at++];
      if (character === "'" && quote === "'" && this.next === "'") this.at++;
      else if (character === quote) return value;
      value += character === "\\" && quote === '"' ? this.escaped() : character;
    }
  }

  private escaped(): string {
    const letter = this.text.charAt(this.at++);
    if (ESCAPES.includes(letter)) return ESCAPED[ESCAPES.indexOf(letter)];
    const length = letter === "x" ? 2 : letter === "u" ? 4 : letter === "U" ? 8 : 0;
    const digits = this.text.slice(this.at, this.at + length);
    const code = /^\w+$/.test(digits) ? Number(`0x${digits}`) : Number.NaN;
    if (!(code <= 0x10ffff)) throw this.fault("a bad escape");
    this.at += length;
    return String.fromCodePoint(code);
  }

  private blockScalar(indent: number): string {
    const header = this.word();
    this.skipBlanks();
    if (!/^.([-+]?[1-9]?|[1-9][-+])$/.test(header) || !this.isAmong("#\n")) throw this.fault("unexpected text");
    while (!this.isAmong("\n")) this.at++;
    const digit = Number(header.replace(/\D/g, ""));
    let margin = digit > 0 ? Math.max(indent, 0) + digit : -1;
    let value = "";
    let breaks = 0;
    let wasFoldable = false;
    // The place is always at the end of a line.
    while (this.next === "\n") {
      const start = this.at + 1;
      let spaces = 0;
      while (this.text.charAt(start + spaces) === " ") spaces++;
      const isBlank = this.isAmong("\n", 1 + spaces) && (margin < 0 || spaces <= margin);
      breaks++;
      if (!isBlank && margin < 0) margin = Math.max(spaces, indent + 1);
      if (!isBlank && spaces < margin) break;
      for (this.at = start; !this.isAmong("\n"); ) this.at++;
      if (isBlank) continue;
      const row = this.text.slice(start + margin, this.at);
      const isFoldable = header[0] === ">" && !" \t".includes(row[0]);
      value += (wasFoldable && isFoldable ? folded(breaks) : "\n".repeat(value === "" ? breaks - 1 : breaks)) + row;
      wasFoldable = isFoldable;
      breaks = 0;
    }
    if (header.includes("+")) return value + "\n".repeat(value === "" ? breaks - 1 : breaks);
    return header.includes("-") || value === "" ? value : `${value}\n`;
  }
}

/** Lines must end with LF. Throws an Error that says what is wrong. */
export function parseYaml(text: string): YamlValue {
  return new Reader(text.endsWith("\n") ? text : `${text}\n`).document();
}
