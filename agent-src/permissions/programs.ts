// What we know of common programs: how they use the paths that they are given, and which of their forms are harmless.
// A program or a form that is not listed gets the cautious answer.

/** "look" learns names and sizes but no contents. A program that is "unknown" may read a path or change it. */
export type Use = "none" | "look" | "read" | "unknown" | "edit";

const WRAPPER =
  /^(sudo|doas|env|nice|ionice|nohup|setsid|stdbuf|caffeinate|arch|xcrun|time|timeout|watch|command|builtin|exec|noglob|busybox|xargs|npx|if|then|else|elif|while|until|do|[{!])$/;
const TAKES_NO_PATHS = /^(echo|printf|true|false|:|sleep|pwd|basename|dirname|which|uname|whoami|id|tr|seq)$/;
const LOOKS = /^(ls|cd|stat|test|\[|du|df|readlink|realpath|find)$/;
const READS =
  /^(cat|head|tail|wc|[efz]?grep|rg|diff|cmp|comm|cut|paste|nl|od|hexdump|strings|file|md5|md5sum|sha\d*sum|cksum|fold|rev|tac|jq|column|sort|uniq|nm|otool)$/;
const EDITS = /^(rm|rmdir|unlink|shred|truncate|mv|ln|tee|touch|mkdir|chmod|chown|chgrp|chflags|patch)$/;
const COPIES = /^(cp|install|ditto|rsync|CpMac)$/i;
const INTERPRETER = /^(python[\d.]*|perl|ruby|node|php|tclsh|osascript|[gn]?awk|sed|sqlite3)$/;
const HAS_SUBCOMMANDS = /^(git|cvs|svn|hg|npm|yarn|pnpm|cargo|go|pip\d?|brew|port|fink|docker|kubectl|gh|defaults)$/;
const READING_SUBCOMMAND =
  /^(git (status|diff|log|show|blame|grep|ls-files|rev-parse)|(cvs|svn|hg) (status|diff|log|annotate))$/;
/** With one of these, a program that otherwise only reads writes a file or runs another program. */
const ACTIVE_OPTION = /^--(out|comp|pre$|pre=|hostname|ext-diff|textconv|open-files|config|diff-cmd|files0)/;
/** Scripts that print or delete lines, or make one substitution. */
const PRINTING_SED = /^(\d+(,[\d$]+)?p; ?)*(([\d$]+|\/[^/\\[]*\/),?){0,2}([pdq]|s\/[^/\\[]*\/[^/\\]*\/[gp]*)$/;
const FIND_ACTION = /^-(exec|ok|delete|fprint|fls)/;
const PLAIN_BUILDS = /^(mkdir|touch|cc|c\+\+|gcc|g\+\+|clang|clang\+\+|pytest)$/;
const BUILDING_SUBCOMMAND = /^(git (add|commit)|(npm|yarn|pnpm) test|(cargo|go) (build|check|test|clippy|vet))$/;
/** The targets and scripts that by custom only build or test. */
const BUILDING_TARGET =
  /^((all|build|test|tests|check|lint|typecheck)([:-](unit|all|fast|debug|release))?|[\w/.-]+\.o)$/;
const PLAIN_MAKE_OPTION = /^(-[jksnwB]\d*|\d+)$/;
/** With one of these, a build rewrites history, overrides a safeguard or runs a program of the model's choice. */
const RISKY_OPTION = /^-(-am|[Auv]*f[Auv]*$|-force|-no-veri|-?exec|toolexec|wrapper|-basetemp|-script-shell|-config)/;

/** Without its folder, and in lower case, since HFS+ finds a program in any. */
export function programName(word: string): string {
  return word.slice(word.lastIndexOf("/") + 1).toLowerCase();
}

export function isOption(word: string): boolean {
  return word.length > 1 && word[0] === "-";
}

export function isWrapper(word: string): boolean {
  return WRAPPER.test(programName(word)) || /^\w+=/.test(word);
}

export function hasSubcommands(program: string): boolean {
  return HAS_SUBCOMMANDS.test(program);
}

/** The program that a simple command runs, without its folder, and its arguments: `sudo /bin/rm x` gives `rm x`. */
export function unwrap(words: readonly string[]): string[] {
  for (let i = 0; i < words.length; i++) {
    if (i > 0 && /^-[ugsCIk]$/.test(words[i])) i++;
    else if (!isWrapper(words[i]) && !/^(-|[\d.]+[smh]?$)/.test(words[i])) {
      return [programName(words[i]), ...words.slice(i + 1)];
    }
  }
  return [];
}

export function hasLetter(words: readonly string[], letters: string): boolean {
  return words.some((word) => /^-[^-]/.test(word) && [...letters].some((letter) => word.includes(letter)));
}

/** Such as "git diff", for `git --no-pager -C lib diff --stat`. */
export function subcommandOf(words: readonly string[]): string {
  let at = 1;
  while (at < words.length && /^(-C|-P|-q|--no-pager)$/.test(words[at])) at += words[at] === "-C" ? 2 : 1;
  return `${words[0]} ${words.at(at) ?? ""}`;
}

/** Like the functions below, this takes words that `unwrap` gave. */
export function useOf(words: readonly string[]): Use {
  const [program] = words;
  if (TAKES_NO_PATHS.test(program)) return "none";
  if (EDITS.test(program)) return "edit";
  const isInPlace = words.some((word) => /^-(\w{0,4}i|-in-place)/.test(word));
  if ((program === "sed" || program === "perl") && isInPlace) return "edit";
  const isEditing = (word: string, i: number): boolean =>
    word === "-delete" ||
    (/^-(exec|ok)/.test(word) && i + 1 < words.length && useOf(words.slice(i + 1, i + 4)) === "edit");
  if (program === "find" && words.some(isEditing)) return "edit";
  if (hidesOperands(words) || words.some((word) => ACTIVE_OPTION.test(word))) return "unknown";
  if (LOOKS.test(program)) return "look";
  if (program === "sort" && hasLetter(words, "o")) return "unknown";
  if (program === "uniq" && words.filter((word) => !isOption(word)).length > 2) return "unknown";
  if (program === "sed") {
    const [script, ...files] = words.slice(1).filter((word) => !/^-[nEr]+$/.test(word));
    return PRINTING_SED.test(script ?? "") && !files.some(isOption) ? "read" : "unknown";
  }
  if (program === "git" && hasLetter(words, "O")) return "unknown";
  return READS.test(program) || READING_SUBCOMMAND.test(subcommandOf(words)) ? "read" : "unknown";
}

export function changesNothing(use: Use): boolean {
  return use !== "unknown" && use !== "edit";
}

/** Whether it reads its operands, and writes to the last. */
export function isCopier(words: readonly string[]): boolean {
  return COPIES.test(words[0]) && !words.some((word) => /^(-t|--target|--remove)/.test(word));
}

/** Whether its arguments and its input are code, which may name files. */
export function isInterpreter([program]: readonly string[]): boolean {
  return INTERPRETER.test(program);
}

/** Whether it acts on files that are not among its words. */
export function hidesOperands(words: readonly string[]): boolean {
  return words.some((word) => word.startsWith("--files0") || (words[0] === "find" && FIND_ACTION.test(word)));
}

/** The scripts that it hands to a shell, as in `sh -c 'make'`. */
export function scriptsOf(words: readonly string[], hereText: string): string[] {
  if (words[0] === "eval") return [words.slice(1).join(" ")];
  if (!/^((ba|z|k|da|t?c)?sh|su)$/.test(words[0])) return [];
  const option = words.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
  const script = option < 0 ? undefined : words.slice(option).find((word) => !isOption(word));
  return script === undefined ? [hereText] : [script];
}

/**
 * How many of a command's first words say all that matters about it, so that "always" may cover other commands for
 * which this gives the same words. It is 0 where only the very same command is safe to cover.
 */
export function harmlessPrefixLength(words: readonly string[]): number {
  if (words.length === 0 || isWrapper(words[0])) return 0;
  const start = words.slice(0, 2).join(" ");
  if (changesNothing(useOf(words))) return !hasSubcommands(words[0]) ? 1 : READING_SUBCOMMAND.test(start) ? 2 : 0;
  if (/^git (checkout -b|switch -c) [^-]\S*$/.test(words.join(" "))) return 3;
  if (words.some((word) => RISKY_OPTION.test(word) || (start === "git commit" && /^-[aqsv]*n/.test(word)))) return 0;
  if (/^(npm|yarn|pnpm) run$/.test(start)) return BUILDING_TARGET.test(words.at(2) ?? "") ? 3 : 0;
  const isPlainMake = words.slice(1).every((word) => PLAIN_MAKE_OPTION.test(word) || BUILDING_TARGET.test(word));
  return PLAIN_BUILDS.test(words[0]) || (/^g?make$/.test(words[0]) && isPlainMake)
    ? 1
    : BUILDING_SUBCOMMAND.test(start)
      ? 2
      : 0;
}
