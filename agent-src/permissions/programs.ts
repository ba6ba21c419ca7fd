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
const SEARCHES = /^([efz]?grep|rg|ag|ack)$/;
const ALWAYS_DESCENDS = /^(rg|ag|ack|tar|gnutar|pax|ditto|rsync|diff|mv)$/;
const DESCENDS_WITH_R = /^([efz]?grep|rm|cp|scp|zip|gzip|chmod|chown|chgrp|chflags)$/;
const INTERPRETER = /^(python[\d.]*|perl|ruby|node|php|tclsh|osascript|[gn]?awk|sed|sqlite3)$/;
const HAS_SUBCOMMANDS = /^(git|cvs|svn|hg|npm|yarn|pnpm|cargo|go|pip\d?|brew|port|fink|docker|kubectl|gh|defaults)$/;
const READING_SUBCOMMAND =
  /^(git (status|diff|log|show|blame|grep|ls-files|rev-parse)|(cvs|svn|hg) (status|diff|log|annotate))$/;
/** With one of these, a program that otherwise only reads writes a file or runs another program. */
const ACTIVE_OPTION = /^--(out|comp|pre$|pre=|hostname|ext-diff|textconv|open-files|config|diff-cmd|files0)/;
/** Scripts that print or delete lines, or make one substitution. */
const PRINTING_SED = /^(([\d$]+|\/[^/\\[]*\/),?){0,2}([pdq]|s\/[^/\\[]*\/[^/\\]*\/[gp]*)$/;
const FIND_ACTION = /^-(exec|ok|delete|fprint|fls)/;
const BUILDS = /^(mkdir|touch|cc|c\+\+|gcc|g\+\+|clang|clang\+\+|g?make|xcodebuild|pbxbuild|pytest)$/;
const BUILDING_SUBCOMMAND = /^(git (add|commit)|(npm|yarn|pnpm) test|(cargo|go) (build|check|test|clippy|vet))$/;
/** A word that makes a build do more than build, or run a program of the model's choice. */
const DRASTIC =
  /clean|clobber|install|deploy|publish|release$|push|reset|drop|purge|destroy|delete|remove|wipe|nuke|prune|^\w+=|^-(-am|-ev|E$|-?exec|toolexec|wrapper|-basetemp|-script-shell|-config)/;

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
    if (i > 0 && /^-[ugsCI]$/.test(words[i])) i++;
    else if (!isWrapper(words[i]) && !/^(-|[\d.]+[smh]?$)/.test(words[i])) {
      return [programName(words[i]), ...words.slice(i + 1)];
    }
  }
  return [];
}

function hasLetter(words: readonly string[], letters: string): boolean {
  return words.some((word) => /^-[^-]/.test(word) && [...letters].some((letter) => word.includes(letter)));
}

/** Such as "git diff", for `git --no-pager -C lib diff --stat`. */
function subcommandOf(words: readonly string[]): string {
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
  if (program === "find" && words.includes("-delete")) return "edit";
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

/** Whether it goes through the files below a folder that it is given, or below the current one. */
export function descends(words: readonly string[]): boolean {
  const [program] = words;
  if (ALWAYS_DESCENDS.test(program) || subcommandOf(words) === "git grep") return true;
  if (program === "find") return hidesOperands(words) && !words.some((word) => /^-i?(name|path)$/.test(word));
  const isRecursive = words.some((word) => /^--(dereference-)?rec|^--archive|recurse$/.test(word));
  return DESCENDS_WITH_R.test(program) && (isRecursive || hasLetter(words, program === "cp" ? "rRa" : "rR"));
}

/** Whether it leaves out names that start with a dot, or that git ignores, as such files mostly are. */
export function skipsHidden(words: readonly string[]): boolean {
  const isModern = /^(rg|ag|git)$/.test(words[0]);
  return isModern && !hasLetter(words, "u.g") && !words.some((word) => /^--(hid|un|no-i|i?glob)/.test(word));
}

/** The index of the word that is a search's pattern, or -1. */
export function patternIndex(words: readonly string[]): number {
  const first = SEARCHES.test(words[0]) ? 1 : words[0] === "git" && words.at(1) === "grep" ? 2 : 0;
  if (first === 0 || hasLetter(words, "ef") || words.some((word) => /^--(reg|file(=|$)|files$)/.test(word))) return -1;
  return words.findIndex((word, i) => i >= first && !isOption(word) && !/^-[ABCm]$/.test(words[i - 1]));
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
  // A commit message or a file's name may hold any word.
  const isBuild = !/^(mkdir|touch|git)$/.test(words[0]);
  if (words.some((word) => (isBuild || isOption(word)) && DRASTIC.test(word))) return 0;
  if (/^(npm|yarn|pnpm) run$/.test(start)) return words.length > 2 && !isOption(words[2]) ? 3 : 0;
  return BUILDS.test(words[0]) ? 1 : BUILDING_SUBCOMMAND.test(start) ? 2 : 0;
}
