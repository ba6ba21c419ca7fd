// Which of a program's words may be paths, and which files below a folder it goes through.

import { hasLetter, hasSubcommands, hidesOperands, isOption, subcommandOf } from "./programs.ts";

/** The files below a folder that a program uses. */
export interface Descent {
  /**
   * "visible" leaves out names that start with a dot, and what git ignores. The others are git's: the files that it
   * tracks, those of them that differ from its index, and those that its history may show, and those that it tracks or
   * could add. "entered" is the files that CVS has in its entries.
   */
  scope: "all" | "visible" | "tracked" | "modified" | "history" | "unignored" | "entered";
  /** The folder where the program runs, from which a glob with a slash counts. */
  base: string;
  /** Globs. With none to include, every file is. */
  includes: string[];
  excludedFiles: string[];
  excludedFolders: string[];
}

export interface Operands {
  /** The indexes of the words that may hold paths. */
  candidates: number[];
  /** Those of them that surely are not the value of an option. */
  plain: number[];
  descent: Descent | undefined;
  /** Without a plain operand that exists, it starts from the current folder. */
  startsHere: boolean;
}

const SEARCHES = /^([efz]?grep|rg|ag|ack)$/;
const TAKES_SCRIPT = /^(sed|[gn]?awk|jq)$/;
const ALWAYS_DESCENDS = /^(rg|ag|ack|tar|gnutar|pax|ditto|rsync|diff|mv)$/;
const DESCENDS_WITH_R = /^([efz]?grep|rm|cp|scp|zip|gzip|chmod|chown|chgrp|chflags)$/;
/** The options of searches that take a value, other than the filters. */
const SEARCH_OPTION = /^(-[a-zA-Z]*[ef]|-[ABCDdmtT]|--(regexp|file|type|context|max-count|exclude-from|ignore-file))$/;
const GIVES_PATTERN = /^(-[a-zA-Z]*[ef]|--(regexp|file|expression|from-file)(=|$)|--files$)/;
const FILTER = /^(?:--(include|exclude|exclude-dir|glob)|-(g))(?:=(.*))?$/;
const MAX_ENDING = 64;
const PLAIN_ENDING = /(?:[\w.+-]|\[\w+\]|\{[\w.,+-]+\})*$/;
const SUMMARY = /^(--(stat|numstat|shortstat|name-only|name-status|quiet|no-patch)|-s$)/;
const PATCH = /^(-[pu]$|-U|--patch)/;
const GIT_TEXT = /^--(grep|author|format|pretty)=/;
const GIT_EXCLUSION = /^:(!|\^|\(exclude\))/;

function scopeOfChanges(subcommand: string, words: readonly string[]): Descent["scope"] | undefined {
  const has = (option: RegExp): boolean => words.some((word) => option.test(word));
  // `git show HEAD:FILE` names its file.
  const isQuiet = subcommand === "git log" || has(SUMMARY) || (subcommand === "git show" && has(/^[^-:]+:./));
  if (isQuiet && !has(PATCH)) return undefined;
  return subcommand === "git diff" && !has(/^--(cached|staged)/) ? "modified" : "history";
}

function scopeOf(words: readonly string[], isPipedOn: boolean): Descent["scope"] | undefined {
  const [program] = words;
  const subcommand = subcommandOf(words);
  const isUnrestricted = words.some((word) => /^--(hid|un|no-i)/.test(word));
  if (subcommand === "git grep") return isUnrestricted ? "all" : "tracked";
  if (/^git (diff|show|log)$/.test(subcommand)) return scopeOfChanges(subcommand, words);
  if (/^cvs (diff|annotate)$/.test(subcommand)) return "entered";
  if (program === "find") return isPipedOn || hidesOperands(words) ? "all" : undefined;
  if (isPipedOn && subcommand === "git ls-files") return "tracked";
  if (isPipedOn && program === "ls") return hasLetter(words, "aA") ? "all" : "visible";
  if (program === "rg" || program === "ag") return isUnrestricted || hasLetter(words, "u.g") ? "all" : "visible";
  const isRecursive = words.some((word) => /^--(dereference-)?rec|^--archive|recurse$/.test(word));
  const descends = DESCENDS_WITH_R.test(program) && (isRecursive || hasLetter(words, program === "cp" ? "rRa" : "rR"));
  return descends || ALWAYS_DESCENDS.test(program) ? "all" : undefined;
}

/** Leaves out what a pattern matches, and what is below that. `./lib/*` and `*\/lib/*` match only below a folder. */
function exclude(descent: Descent, pattern: string): void {
  const glob = pattern.replace(/^\.\//, "/").replace(/^\*\//, "**/");
  descent.excludedFolders.push(glob.replace(/\/\**$/, ""));
  if (!/\/\**$/.test(glob)) descent.excludedFiles.push(glob);
}

/**
 * Programs differ on what a filter matches. BSD's grep tries the whole path too, so only a plain ending surely narrows
 * a search. Only to rg are braces a list. A later filter wins, and grep keeps every file if its first one excludes.
 */
function addFilter(descent: Descent, program: string, option: string, written: string): void {
  const isGrep = program.endsWith("grep");
  const pattern = program === "rg" ? written : written.replaceAll("{", "\\{");
  const ending = PLAIN_ENDING.exec(written.slice(-MAX_ENDING))?.[0] ?? "";
  if (isGrep ? option === "include" : program === "rg" && !written.startsWith("!")) {
    const keepsAll = isGrep && descent.excludedFiles.length > 0 && descent.includes.length === 0;
    descent.includes.push(keepsAll ? "*" : `*${ending}`);
    descent.excludedFiles = [];
    if (!isGrep && ending === "") descent.excludedFolders = [];
  } else if (isGrep) {
    const name = /\/./.test(pattern) ? "" : pattern.replace("/", "");
    (option === "exclude" ? descent.excludedFiles : descent.excludedFolders).push(name);
  } else if (program !== "rg") {
    if (option === "exclude") exclude(descent, pattern);
  } else if (!pattern.startsWith("!./")) {
    // As in .gitignore, a slash inside a pattern ties it to the folder.
    exclude(descent, (/\/./.test(pattern) ? "/" : "") + pattern.slice(1));
  }
}

function findOperands(words: readonly string[], descent: Descent): Operands {
  const first = words.findIndex((word) => /^(-[a-z]{2}|[!(]$)/.test(word));
  const action = words.findIndex((word) => /^-(exec|ok|fprint|fls)/.test(word));
  const candidates = words
    .map((_word, i) => i)
    .filter((i) => i > 0 && (first < 0 || i < first || (action > 0 && i > action)));
  const isPruning = words.includes("-prune");
  const hasChoice = words.includes("-o");
  let unfilteredBranches = 1;
  words.slice(0, action < 0 ? words.length : action).forEach((word, i) => {
    if (word === "-o" || word === "-or" || (word === "(" && /^(!|-not)$/.test(words[i - 1]))) unfilteredBranches++;
    if (!/^-(i?name|path)$/.test(word) || i + 1 === words.length) return;
    const isNegated = /^(!|-not)$/.test(words[i - 1]);
    const pattern = words[i + 1];
    const isDropped = isNegated && !hasChoice;
    if (words.at(i + 2) === "-prune" || (isDropped && pattern.endsWith("/*"))) exclude(descent, pattern);
    else if (isDropped) descent.excludedFiles.push(pattern.replace(/^\.\//, "/"));
    else if (word === "-name" && !isNegated) descent.includes.push(words[i + 1]);
  });
  // Names narrow the search only if each alternative has one.
  if (descent.includes.length < unfilteredBranches - (isPruning ? 1 : 0)) descent.includes = [];
  const plain = candidates.filter((i) => first < 0 || i < first);
  return { candidates, plain, descent, startsHere: true };
}

/** `words` are those that `unwrap` gave. `isPipedOn` says that the names it prints may go to `xargs`. */
export function operandsOf(words: readonly string[], base: string, isPipedOn: boolean): Operands {
  const [program] = words;
  const scope = scopeOf(words, isPipedOn);
  const descent: Descent = { scope: scope ?? "all", base, includes: [], excludedFiles: [], excludedFolders: [] };
  if (program === "find") return { ...findOperands(words, descent), descent: scope && descent };
  const isGitGrep = subcommandOf(words) === "git grep";
  const isSearch = SEARCHES.test(program) || isGitGrep;
  let awaitsPattern = (isSearch || TAKES_SCRIPT.test(program)) && !words.some((word) => GIVES_PATTERN.test(word));
  const candidates: number[] = [];
  const plain: number[] = [];
  for (let i = 1; i < words.length; i++) {
    const word = words[i];
    const filter = scope && FILTER.exec(word);
    if (filter) {
      addFilter(descent, program, filter[1] ?? "glob", filter[3] ?? words.at(++i) ?? "");
    } else if (program === "git" && (GIT_EXCLUSION.test(word) || GIT_TEXT.test(word))) {
      const pattern = word.replace(GIT_EXCLUSION, "");
      if (pattern !== word) exclude(descent, pattern.startsWith("*") ? pattern : `./${pattern}`);
    } else if (/^(git|cvs|svn|hg)$/.test(program) && /^-a?m$/.test(word)) {
      i++;
    } else if (isSearch && SEARCH_OPTION.test(word)) {
      if (++i < words.length && /(f|file|from)$/.test(word)) candidates.push(i);
    } else if (isOption(word)) {
      candidates.push(i);
    } else if (awaitsPattern && !(isGitGrep && i <= words.indexOf("grep"))) {
      awaitsPattern = false;
    } else {
      candidates.push(i);
      if (words[i - 1] !== "-C" || isSearch) plain.push(i);
    }
  }
  // A folder may have a subcommand's name.
  if (hasSubcommands(program)) plain.shift();
  return {
    candidates,
    plain,
    descent: scope && descent,
    startsHere: isSearch || program === "git" || program === "cvs" || program === "ls",
  };
}
