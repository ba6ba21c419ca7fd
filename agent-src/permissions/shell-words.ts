// Splits a shell command into its simple commands, with regard to quoting. It does not understand all of the shell:
// whatever could run or write something that it cannot see makes the result uncertain, and the user is asked.
import { indexOrEnd } from "../text/format.ts";

export interface SimpleCommand {
  words: string[];
  /** The files that its output is redirected to. */
  outputs: string[];
}

export interface ParsedCommand {
  parts: SimpleCommand[];
  isCertain: boolean;
}

export function parseCommand(text: string): ParsedCommand {
  return new CommandReader(text).read();
}

class CommandReader {
  private readonly parts: SimpleCommand[] = [];
  private part: SimpleCommand = { words: [], outputs: [] };
  private isCertain = true;
  private at = 0;
  private word: string | undefined;
  /** The operator that the next word belongs to. */
  private redirection = "";
  private hereEndings: string[] = [];
  private isQuoted = false;
  /** For each open substitution or subshell, its closing character and whether it began inside double quotes. */
  private readonly nesting: { closer: string; isQuoted: boolean }[] = [];

  constructor(private readonly text: string) {}

  read(): ParsedCommand {
    while (this.at < this.text.length) this.readNext(this.text[this.at++]);
    this.endPart();
    return { parts: this.parts, isCertain: this.isCertain && !this.isQuoted };
  }

  private readNext(character: string): void {
    const next = this.text.charAt(this.at);
    if (character === "\\") {
      this.at++;
      if (next !== "\n") this.add(this.isQuoted && !'$`"\\'.includes(next) ? character + next : next);
    } else if (character === '"') {
      this.isQuoted = !this.isQuoted;
      this.add("");
    } else if (!this.isQuoted && character === this.nesting.at(-1)?.closer) {
      this.endPart();
      this.isQuoted = this.nesting.pop()?.isQuoted ?? false;
    } else if (character === "`") {
      this.open("`");
    } else if (character === "$" && next === "(") {
      this.at++;
      this.open(")");
    } else if (character === "$") {
      // Only $NAME and ${NAME} are sure to do nothing but expand.
      if (/^(['[]|\{(?!\w+\}))/.test(this.text.slice(this.at, this.at + 80))) this.isCertain = false;
      this.add(character);
    } else if (this.isQuoted) {
      this.add(character);
    } else {
      this.readUnquoted(character);
    }
  }

  private readUnquoted(character: string): void {
    if (character === "'") {
      const end = indexOrEnd(this.text, "'", this.at);
      if (end === this.text.length) this.isCertain = false;
      this.add(this.text.slice(this.at, end));
      this.at = end + 1;
    } else if (character === " " || character === "\t") {
      this.endWord();
    } else if (character === "#" && this.word === undefined) {
      this.at = indexOrEnd(this.text, "\n", this.at);
    } else if (character === "(") {
      this.open(")");
    } else if (";&|)\n".includes(character)) {
      this.endPart();
      if (character === "\n") this.skipHereDocuments();
    } else if (character === "<" || character === ">") {
      if (/^\d$/.test(this.word ?? "")) this.word = undefined;
      this.endWord();
      this.redirection = character;
      while (this.at < this.text.length && "<>&|".includes(this.text[this.at]))
        this.redirection += this.text[this.at++];
    } else {
      this.add(character);
    }
  }

  private open(closer: string): void {
    this.endPart();
    this.nesting.push({ closer, isQuoted: this.isQuoted });
    this.isQuoted = false;
    this.isCertain = false;
  }

  private add(text: string): void {
    this.word = (this.word ?? "") + text;
  }

  private endWord(): void {
    const { word, redirection } = this;
    if (word === undefined) return;
    this.word = undefined;
    this.redirection = "";
    if (redirection === "") {
      this.part.words.push(word);
    } else if (word !== "/dev/null" && !(redirection.endsWith("&") && /^[\d-]$/.test(word))) {
      this.isCertain = false;
      if (redirection === "<<") this.hereEndings.push(word.replace(/^-/, ""));
      else if (redirection.includes(">")) this.part.outputs.push(word);
    }
  }

  private endPart(): void {
    this.endWord();
    if (this.part.words.length + this.part.outputs.length > 0) this.parts.push(this.part);
    this.part = { words: [], outputs: [] };
  }

  private skipHereDocuments(): void {
    while (this.hereEndings.length > 0 && this.at < this.text.length) {
      const end = indexOrEnd(this.text, "\n", this.at);
      if (this.text.slice(this.at, end).trim() === this.hereEndings[0]) this.hereEndings.shift();
      this.at = end + 1;
    }
  }
}

const WRAPPERS =
  /^(sudo|doas|env|nice|nohup|time|timeout|command|builtin|exec|xargs|if|then|else|elif|while|until|do|[{!])$/;

/** The program that a simple command runs, without its folder, and its arguments: `sudo /bin/rm x` gives `rm x`. */
export function unwrap(words: readonly string[]): string[] {
  for (let i = 0; i < words.length; i++) {
    const name = words[i].slice(words[i].lastIndexOf("/") + 1);
    if (i > 0 && /^-[ug]$/.test(words[i])) i++;
    else if (!WRAPPERS.test(name) && !/^(\w+=|-|\d+[smh]?$)/.test(words[i])) return [name, ...words.slice(i + 1)];
  }
  return [];
}

/** Text that a shell reads as exactly this one word. */
export function quoteWord(word: string): string {
  return /^[\w./:=+,@%-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
