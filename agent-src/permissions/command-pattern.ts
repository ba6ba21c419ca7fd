// The part of a rule that names commands. An allow rule is matched strictly, word for word. A restriction is matched
// loosely, so that it also covers the other usual ways to write the same command.

import { matchesWildcards } from "../text/wildcards.ts";
import { hasSubcommands, isOption, programName, unwrap } from "./programs.ts";
import { parseCommand, textsOf, type Variables } from "./shell-words.ts";

/** No word holds this, so a blank inside one is never taken for the gap between two. */
const GAP = "\0";
const MAX_WRAPPER_WORDS = 32;
const SYNONYMS = new Map([
  ["--force", "-f"],
  ["--force-with-lease", "-f"],
  ["--recursive", "-r"],
  ["--delete", "-d"],
  ["-R", "-r"],
]);

/** `-rf` gives itself, `-r` and `-f`. Git forces a push of `+main`. */
function optionsIn(word: string): string[] {
  if (!isOption(word)) return word.startsWith("+") ? ["-f"] : [];
  const letters = word[1] === "-" ? [word.split("=")[0]] : [...word.slice(1)].map((letter) => `-${letter}`);
  return letters.map((option) => SYNONYMS.get(option) ?? option);
}

/** The command, and each that it runs in turn: `sudo rm x` and `find -exec rm {}` both run `rm`. */
function commandsWithin(words: readonly string[]): string[][] {
  const isQuery = words.at(0) === "command" && /^-[vV]$/.test(words.at(1) ?? "");
  const programAt = isQuery ? 0 : Math.min(words.length - unwrap(words).length, MAX_WRAPPER_WORDS);
  const starts = words.map((_word, i) => i).filter((i) => i <= programAt || /^-(exec|ok)/.test(words[i - 1]));
  // A `find` may have thousands of actions, too many to copy all the later words for each.
  const endOf = (i: number, count: number): number =>
    count > MAX_WRAPPER_WORDS ? i + MAX_WRAPPER_WORDS : words.length;
  return starts.map((i, count) => [programName(words[i]), ...words.slice(i + 1, endOf(i, count))]);
}

/** Puts one blank round each word and operator. Discarding output is not what a rule about devices means. */
function spaced(text: string): string {
  return ` ${text.replace(/>\s*\/dev\/(null|std\w+)/g, "").replace(/[|&;<>()]+/g, " $& ")} `.replace(/\s+/g, " ");
}

export class CommandPattern {
  /** Undefined unless the pattern is one simple command. Any other is compared with the command's text. */
  readonly words: string[] | undefined;
  private readonly text: string;
  private readonly isOpen: boolean;
  /** It ends with `:*`, and so `npm run test:*` takes in `npm run test:unit`. */
  private readonly hasColon: boolean;
  /** The last command whose text was compared. A restriction is asked about each of its parts. */
  private compared = "";
  private isInText = false;

  /** With `isPrefix` the command may go on, as it also may after a closing ` *` or `:*`. */
  constructor(written: string, isPrefix: boolean, variables: Variables) {
    this.text = written.replace(/[: ]\*+$/, "").trim();
    this.isOpen = isPrefix || this.text !== written;
    this.hasColon = written.endsWith(":*");
    // Here a star is ours, and not the shell's.
    const { parts, isUnderstood } = parseCommand(this.text.replaceAll("*", "\uffff"), variables);
    const isSimple = parts.length === 1 && parts[0].inputs.length + parts[0].outputs.length === 0;
    const words = isSimple ? textsOf(parts[0].words).map((word) => word.replaceAll("\uffff", "*")) : [];
    // A rule for a keyword, such as `eval`, still names one word.
    this.words = words.length > 0 && (isUnderstood || /^[\w *-]+$/.test(this.text)) ? words : undefined;
  }

  allowsWords(words: readonly string[]): boolean {
    if (this.words === undefined) return false;
    const pattern = this.words.join(GAP);
    const line = words.join(GAP);
    return this.fits(pattern, line, this.isOpen ? GAP : undefined);
  }

  /** With a `gap`, more words may follow. */
  private fits(pattern: string, line: string, gap: string | undefined): boolean {
    const goesOn = (mark: string): boolean => matchesWildcards(`${pattern}${mark}*`, line);
    return matchesWildcards(pattern, line) || (gap !== undefined && goesOn(gap)) || (this.hasColon && goesOn(":"));
  }

  /** A star could stand for a second command, so it counts only if `isSingle`. */
  allowsText(command: string, isSingle: boolean): boolean {
    if (this.words !== undefined) return false;
    const text = command.trim();
    return text === this.text || (isSingle && matchesWildcards(this.isOpen ? `${this.text}*` : this.text, text));
  }

  /** `command` is the whole text that the words are part of. */
  restricts(words: readonly string[], command: string): boolean {
    const wanted = this.words;
    if (wanted === undefined || wanted[0].startsWith("*")) {
      if (command !== this.compared) {
        // The pattern starts at a word, or with a star of its own.
        const pattern = `*${spaced(this.text)}*`.replace(/^\* \*/, "*").replace(/\* \*$/, "*");
        this.isInText = matchesWildcards(pattern, spaced(command));
        this.compared = command;
      }
      if (this.isInText || wanted === undefined) return this.isInText;
    }
    const pattern = wanted.join(" ");
    // `Bash(env)` is about printing the environment, and not about running a program in another.
    if (pattern === "env" && !this.isOpen && unwrap(words).length > 0) return false;
    return [[...words], ...commandsWithin(words)].some(
      (each) => this.fits(pattern, each.join(" "), " ") || this.isAmong(wanted, each),
    );
  }

  /** The rule's options may stand anywhere, and its operands in order with others between them. */
  private isAmong([program, ...wanted]: string[], [name, ...given]: string[]): boolean {
    if (name === undefined || !matchesWildcards(programName(program), name)) return false;
    const options = given.flatMap(optionsIn);
    let at = 0;
    let isSubcommand = hasSubcommands(name);
    for (const word of wanted) {
      if (isOption(word)) {
        const isGiven = (option: string): boolean => options.some((each) => matchesWildcards(option, each));
        const needed = word.includes("=") ? [word] : optionsIn(word.replace(/^(-\w+|--force)\*$/, "$1"));
        if (!given.some((each) => matchesWildcards(word, each)) && !needed.every(isGiven)) return false;
        continue;
      }
      for (; at < given.length && !this.fits(word, given[at], undefined); at++) {
        // Only options and their values come before a subcommand.
        if (isSubcommand && !/^[-+]/.test(given[at]) && (at === 0 || !isOption(given[at - 1]))) return false;
      }
      if (at++ >= given.length && word !== "*") return false;
      isSubcommand = false;
    }
    return true;
  }
}
