// Splits a shell command into its simple commands. It works from a list of what it understands, which every Bourne
// shell reads alike: plain words, quotes, backslashes, wildcards, `~`, variables whose values are given, comments,
// `; && || | &`, simple redirections and here-documents. Any other character or keyword clears `isUnderstood`. Reading
// goes on after that as well as it can, so that deny rules still see into a substitution or a loop.

import { indexOrEnd } from "../text/format.ts";

export interface Word {
  /** What the program gets, unless a wildcard matches. */
  text: string;
  /** The word as a pattern, if it has a wildcard outside quotes. */
  glob: string | undefined;
}

export interface SimpleCommand {
  words: Word[];
  /** The files that it is redirected from and to. */
  inputs: string[];
  outputs: string[];
  hereText: string;
  /** The operator that ends it. The end of a line is ";". */
  operator: string;
}

export interface ParsedCommand {
  parts: SimpleCommand[];
  isUnderstood: boolean;
}

export type Variables = Record<string, string | undefined>;

interface HereDocument {
  part: SimpleCommand;
  ending: string;
  isLiteral: boolean;
  dropsTabs: boolean;
}

/** What an open substitution or subshell has interrupted. */
interface Nesting {
  closer: string;
  isQuoted: boolean;
  part: SimpleCommand;
}

/** Braces are plain where no shell could take them for a list, as in `{}` and `@{u}`. */
const PLAIN = /(?:[\w./:=+,@%^!\]\u00a0-\uffff-]|\{[\w-]*\})+/y;
const REDIRECTION = /<<-?|>>|[<>]&?/y;
const OPERATOR = /&&|\|\||[;&|\n]/y;
const VARIABLE = /[A-Za-z_]\w*|[\d?]|\{\w+\}/y;
/** Words that begin something other than a simple command, or change what later ones mean. */
const KEYWORD =
  /^(if|then|else|elif|fi|for|foreach|while|until|repeat|do|done|case|esac|select|function|time|coproc|!|\[\[|eval|alias|trap|pushd|popd|chdir)$/;
const MAY_ASSIGN = /=|^(export|read|set|unset|shift|declare|typeset|local|readonly|getopts|let|printf|source|\.)$/;

function emptyPart(): SimpleCommand {
  return { words: [], inputs: [], outputs: [], hereText: "", operator: "" };
}

export function parseCommand(text: string, variables: Variables = {}): ParsedCommand {
  return new CommandReader(text, variables).read();
}

class CommandReader {
  private readonly parts: SimpleCommand[] = [];
  private part = emptyPart();
  private isUnderstood = true;
  private at = 0;
  private word: string | undefined;
  private pattern = "";
  private hasWildcard = false;
  private hasQuotes = false;
  /** The operator that the next word belongs to. */
  private redirection = "";
  private readonly hereDocuments: HereDocument[] = [];
  private isQuoted = false;
  private readonly nesting: Nesting[] = [];

  constructor(
    private readonly text: string,
    private variables: Variables,
  ) {}

  read(): ParsedCommand {
    while (this.at < this.text.length) this.readNext();
    if (this.isQuoted) this.isUnderstood = false;
    while (this.nesting.length > 0) this.close();
    this.endPart("");
    return { parts: this.parts, isUnderstood: this.isUnderstood && this.hereDocuments.length === 0 };
  }

  /** Moves past a match of a sticky pattern, and returns it, or else "". */
  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0] ?? "";
    this.at += found.length;
    return found;
  }

  private readNext(): void {
    if (!this.isQuoted && this.readUnquoted()) return;
    const character = this.text[this.at++];
    const next = this.text.charAt(this.at);
    if (character === "\\") {
      this.at++;
      if (next === "") this.isUnderstood = false;
      if (next !== "\n") this.addQuoted(this.isQuoted && !'$`"\\'.includes(next) ? character + next : next);
    } else if (character === '"') {
      this.isQuoted = !this.isQuoted;
      this.addQuoted("");
    } else if (!this.isQuoted && character === this.nesting.at(-1)?.closer) {
      this.close();
    } else if (character === "`") {
      this.open("`");
    } else if (character === "$") {
      this.readDollar(next);
    } else if (this.isQuoted) {
      this.addQuoted(character);
    } else {
      this.readSpecial(character, next);
    }
  }

  /** Returns whether there was plain text or an operator. */
  private readUnquoted(): boolean {
    const plain = this.take(PLAIN);
    if (plain !== "") {
      this.addUnquoted(plain);
      return true;
    }
    const redirection = this.take(REDIRECTION);
    if (redirection !== "") {
      // Shells disagree on whether a longer number names a descriptor.
      if (!this.hasQuotes && /^(\d\d+|\{.*\})$/.test(this.word ?? "")) this.isUnderstood = false;
      if (!this.hasQuotes && this.redirection === "" && /^\d$/.test(this.word ?? "")) this.forgetWord();
      this.endWord();
      if (this.redirection !== "") this.isUnderstood = false;
      this.redirection = redirection;
      return true;
    }
    const operator = this.take(OPERATOR);
    if (operator === "") return false;
    // `&>` redirects in one shell and ends the command in another.
    if (operator === "&" && this.text.startsWith(">", this.at)) this.isUnderstood = false;
    // `>|` is still a redirection.
    if (operator === "|" && this.redirection === ">" && this.word === undefined) this.isUnderstood = false;
    else this.endPart(operator);
    if (operator === "\n") this.readHereDocuments();
    return true;
  }

  private readSpecial(character: string, next: string): void {
    if (character === " " || character === "\t") {
      this.endWord();
    } else if (character === "'") {
      const end = indexOrEnd(this.text, "'", this.at);
      if (end === this.text.length) this.isUnderstood = false;
      this.addQuoted(this.text.slice(this.at, end));
      this.at = end + 1;
    } else if (character === "#" && this.word === undefined) {
      this.at = indexOrEnd(this.text, "\n", this.at);
    } else if (character === "~" && this.word === undefined) {
      const home = /^[/\s;&|]?$/.test(next) ? this.variables.HOME : undefined;
      if (home === undefined) this.isUnderstood = false;
      this.addQuoted(home ?? character);
    } else if (character === "(") {
      this.open(")");
    } else if (character === ")") {
      this.isUnderstood = false;
      this.endPart(";");
    } else if ("*?[".includes(character)) {
      // `**` goes down through folders in some shells, and our globs have no classes such as [:alpha:].
      if (/^(\*\*|\[[:=.])/.test(character + next)) this.isUnderstood = false;
      this.hasWildcard = true;
      this.addUnquoted(character);
    } else {
      if (character !== "#" && character !== "~") this.isUnderstood = false;
      this.addUnquoted(character);
    }
  }

  private readDollar(next: string): void {
    if (next === "(") {
      this.at++;
      this.open(")");
      return;
    }
    const written = this.take(VARIABLE);
    const name = written.replace(/[{}]/g, "");
    const value = name === "?" ? "0" : Object.hasOwn(this.variables, name) ? this.variables[name] : undefined;
    const isPlainDollar = written === "" && (/^[\s/|)]?$/.test(next) || (this.isQuoted && next === '"'));
    // Outside quotes, the shell would split or expand any other value.
    const staysWhole = value !== undefined && (this.isQuoted || /^[^\s*?[\\]+$/.test(value));
    if ((!isPlainDollar && !staysWhole) || this.redirection.startsWith("<<")) this.isUnderstood = false;
    this.addQuoted(value ?? `$${written}`);
  }

  private open(closer: string): void {
    this.endWord();
    this.nesting.push({ closer, isQuoted: this.isQuoted, part: this.part });
    this.part = emptyPart();
    this.redirection = "";
    this.isQuoted = false;
    this.isUnderstood = false;
  }

  private close(): void {
    this.endPart(";");
    const { isQuoted, part } = this.nesting.pop() as Nesting;
    this.isQuoted = isQuoted;
    // What follows `name()` is the body of a function, and not more arguments.
    this.part = part;
    if (this.text.startsWith("()", this.at - 2)) this.endPart(";");
  }

  private addUnquoted(text: string): void {
    this.word = (this.word ?? "") + text;
    this.pattern += text;
  }

  private addQuoted(text: string): void {
    this.word = (this.word ?? "") + text;
    this.pattern += /[*?[\]\\]/.test(text) ? text.replace(/[*?[\]\\]/g, "\\$&") : text;
    this.hasQuotes = true;
  }

  private forgetWord(): void {
    this.word = undefined;
    this.pattern = "";
    this.hasWildcard = false;
    this.hasQuotes = false;
  }

  private endWord(): void {
    const { word, redirection, part } = this;
    if (word === undefined) return;
    const glob = this.hasWildcard && word !== "[" ? this.pattern : undefined;
    if (redirection === "") {
      if (part.words.length === 0 && (glob !== undefined || KEYWORD.test(word))) this.isUnderstood = false;
      part.words.push({ text: word, glob });
    } else if (redirection.startsWith("<<")) {
      if (!/^\w+$/.test(word)) this.isUnderstood = false;
      this.hereDocuments.push({ part, ending: word, isLiteral: this.hasQuotes, dropsTabs: redirection === "<<-" });
    } else if (!(redirection.endsWith("&") && /^[\d-]$/.test(word))) {
      if (glob !== undefined || redirection.endsWith("&") || word.startsWith("!")) this.isUnderstood = false;
      if (word !== "/dev/null") (redirection[0] === "<" ? part.inputs : part.outputs).push(word);
    }
    this.redirection = "";
    this.forgetWord();
  }

  private endPart(operator: string): void {
    this.endWord();
    const { part } = this;
    const isEmpty = part.words.length + part.inputs.length + part.outputs.length === 0;
    // As in `|&`, `;;` and a redirection without its word.
    if (this.redirection !== "" || (isEmpty && operator !== "\n" && operator !== "")) this.isUnderstood = false;
    this.redirection = "";
    this.part = emptyPart();
    if (isEmpty) return;
    part.operator = operator === "\n" ? ";" : operator;
    this.parts.push(part);
    if (part.words.length > 0 && MAY_ASSIGN.test(part.words[0].text)) this.variables = {};
    if (part.words.some(({ text }) => text === "cd")) this.variables = { ...this.variables, PWD: undefined };
  }

  private readHereDocuments(): void {
    let done = 0;
    while (done < this.hereDocuments.length && this.at < this.text.length) {
      const { part, ending, isLiteral, dropsTabs } = this.hereDocuments[done];
      const end = indexOrEnd(this.text, "\n", this.at);
      const line = this.text.slice(this.at, end);
      this.at = end + 1;
      if ((dropsTabs ? line.replace(/^\t+/, "") : line) === ending) done++;
      else part.hereText += `${line}\n`;
      if (!isLiteral && /[$`\\]/.test(line)) {
        this.isUnderstood = false;
        // Its substitutions are commands too.
        for (const inner of parseCommand(`"${line.replaceAll('"', "")}"`).parts) this.parts.push(inner);
      }
    }
    this.hereDocuments.splice(0, done);
  }
}

export function textsOf(words: readonly Word[]): string[] {
  return words.map(({ text }) => text);
}

/** Text that a shell reads as exactly this one word. */
export function quoteWord(word: string): string {
  return /^[\w./:=+,@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
