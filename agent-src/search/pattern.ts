// What can be learnt from a regular expression's text to make a search quick.

import { limitBacktracking } from "tsc2c:limits";
import { messageOf } from "../errors.ts";

const POSIX_CLASSES =
  "alpha=A-Za-z digit=0-9 alnum=A-Za-z0-9 upper=A-Z lower=a-z space=\\s blank=\\x20\\t xdigit=0-9A-Fa-f";
const LEADING_FILLER = /^\.(\*|\{0,\d*\})\??(?![*+?{])/;
const TRAILING_FILLER = /(^|[^\\])\.(\*|\{0,\d*\})\??$/;

/** The index of the last character of the class or group that starts at `start`. */
function endOfNested(source: string, start: number): number {
  let depth = 0;
  let isInClass = false;
  for (let i = start; i < source.length; i++) {
    if (source[i] === "\\") i++;
    else if (isInClass) isInClass = source[i] !== "]";
    else if (source[i] === "[") isInClass = true;
    else if (source[i] === "(") depth++;
    else if (source[i] === ")") depth--;
    if (depth === 0 && !isInClass) return i;
  }
  return source.length;
}

/** For each top-level alternative, the longest ASCII text that it must contain. Empty if one has none. */
function requiredTexts(source: string): string[] {
  const texts: string[] = [];
  let longest = "";
  let run = "";
  for (let i = 0; i <= source.length; i++) {
    const isEscaped = source[i] === "\\";
    const character = isEscaped ? source[++i] : (source[i] ?? "|");
    // These escapes go on for several characters, which must not be taken for text.
    if (isEscaped && /[\dcxukpP]/.test(character)) return [];
    if (character <= "~" && (isEscaped ? /\W/.test(character) : !"^$.|?*+()[]{}".includes(character))) {
      run += character;
      continue;
    }
    if (!isEscaped && "?*{".includes(character)) run = run.slice(0, -1);
    if (run.length > longest.length) longest = run;
    run = "";
    if (isEscaped) continue;
    if (character === "(" || character === "[") i = endOfNested(source, i);
    else if (character === "{") i += (/^\{\d+,?\d*\}/.exec(source.slice(i))?.[0].length ?? 1) - 1;
    else if (character === "|") {
      if (longest === "") return [];
      texts.push(longest);
      longest = "";
    }
  }
  return texts;
}

export class LinePattern {
  /** A line can match only if it holds one of these, unless there are none. */
  readonly texts: string[];
  readonly isCaseless: boolean;
  private readonly expression: RegExp;

  constructor(pattern: string, ignoresCase: boolean) {
    this.isCaseless = ignoresCase || pattern.startsWith("(?i)");
    let source = pattern.replace(/^\(\?i\)/, "");
    for (const entry of source.includes("[:") ? POSIX_CLASSES.split(" ") : []) {
      const [name, range] = entry.split("=");
      source = source.replaceAll(`[:${name}:]`, range);
    }
    // Optional filler at either end cannot change whether a line matches, only how long it takes to find out.
    source = source.replace(LEADING_FILLER, "").replace(TRAILING_FILLER, "$1");
    try {
      const escapes: string[] = source.match(/\\.\{?/g) ?? [];
      // JavaScript would take these for plain letters, and find nothing.
      const foreign = escapes.find((each) => "AzZhHQRKG".includes(each[1]));
      if (foreign) throw new Error(`${foreign.slice(0, 2)} is not supported`);
      const isUnicode = escapes.some((each) => ["\\p{", "\\P{", "\\u{"].includes(each));
      this.expression = new RegExp(source, (this.isCaseless ? "i" : "") + (isUnicode ? "u" : ""));
    } catch (error) {
      throw new Error(
        `${messageOf(error)}. Use JavaScript syntax, with a backslash before a literal ( [ { * + ? or |.`,
      );
    }
    this.texts = requiredTexts(source);
  }

  /** A quick test that rules out most lines. */
  mayMatch(line: string): boolean {
    for (const text of this.texts) if (this.isCaseless || line.includes(text)) return true;
    return this.texts.length === 0;
  }

  /** Where the line matches, or -1. Undefined if that is not known after so many failed paths. */
  search(line: string, maxBacktracks: number): number | undefined {
    limitBacktracking(maxBacktracks);
    try {
      return line.search(this.expression);
    } catch {
      return undefined;
    } finally {
      limitBacktracking(0);
    }
  }
}
