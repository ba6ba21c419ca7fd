// Works out what a shell command would touch: each simple command in it, the folders where that may run, and the paths
// that it names. Nothing says which of a program's words are paths, so every word is tried, and so is each piece that
// could be one, as in `--file=PATH`, `-fPATH`, `@PATH` and `HEAD:PATH`. A guess counts only if the file is there, or
// could be made there.

import { basename, dirname, resolve } from "node:path";
import type { FileInfo, FileSystem } from "../files/file-system.ts";
import { Glob } from "../search/glob.ts";
import {
  changesNothing,
  descends,
  hidesOperands,
  isCopier,
  isInterpreter,
  isOption,
  patternIndex,
  programName,
  scriptsOf,
  skipsHidden,
  type Use,
  unwrap,
  useOf,
} from "./programs.ts";
import { parseCommand, type SimpleCommand, textsOf, type Variables, type Word } from "./shell-words.ts";

export interface NamedPath {
  /** The word that names it, the path that the word spells, and where that really leads. */
  word: string;
  given: string;
  path: string;
  use: Use;
  /** Which of the files below it are used too. */
  below: "none" | "visible" | "all";
}

export interface Step {
  /** As they are written, with no wildcard expanded. */
  words: string[];
  directories: string[];
  paths: NamedPath[];
  /** It is in a script that another step hands to a shell. */
  isNested: boolean;
}

const MAX_SCRIPT_DEPTH = 4;
const MAX_DIRECTORIES = 8;
/** For the whole command: words, and names listed for wildcards. */
const MAX_LOOKS = 50_000;
const MAX_PATH_LENGTH = 1024;
const STREAM = /^\/dev\/(null|zero|u?random|std(in|out|err)|fd\/\d)$/;

/** The pieces of a word that may be paths, other than the whole. */
function piecesOf(word: string): string[] {
  const pieces = word.split(/[=:,@]/).map((piece) => piece.replace(/^\/\/\//, "/"));
  const letters = /^-[A-Za-z]{1,8}/.exec(word)?.[0].length ?? 0;
  for (let at = 2; at <= letters; at++) pieces.push(word.slice(at));
  // What follows the colon of an address is a host.
  return pieces.filter((piece) => piece !== "" && piece !== word && !piece.startsWith("//"));
}

export class CommandSurvey {
  readonly steps: Step[] = [];
  isUnderstood = true;
  /** There were too many words or matches to look at them all. */
  isCut = false;
  redirectsOutput = false;
  private hasActiveProgram = false;
  private looks = 0;

  constructor(
    readonly command: string,
    directory: string,
    private readonly fs: FileSystem,
    private readonly variables: Variables,
  ) {
    this.readScript(command, [directory], 0);
  }

  get changesNothing(): boolean {
    return this.isUnderstood && !this.redirectsOutput && !this.hasActiveProgram;
  }

  get paths(): NamedPath[] {
    return this.steps.flatMap(({ paths }) => paths);
  }

  /** After `cd X &&` the shell is surely in X. After any other operator it may be anywhere that it has been. */
  private readScript(script: string, start: string[], depth: number): void {
    const { parts, isUnderstood } = parseCommand(script, this.variables);
    const hasHiddenOperands = parts.some(({ words }) => words.some(({ text }) => programName(text) === "xargs"));
    this.isUnderstood &&= isUnderstood && !hasHiddenOperands;
    const visited = new Set(start);
    let current = start;
    let earlier = ";";
    for (const part of parts) {
      const written = textsOf(part.words);
      const step = { words: written, directories: current, paths: [], isNested: depth > 0 };
      this.steps.push(step);
      for (const directory of current) this.readPart(part, directory, step.paths);
      const words = unwrap(written);
      for (const inner of words.length > 0 ? scriptsOf(words, part.hereText) : []) {
        if (depth < MAX_SCRIPT_DEPTH) this.readScript(inner, current, depth + 1);
        else this.isUnderstood = false;
      }
      const isMove = words.at(0) === "cd" || words.at(0) === "pushd";
      if (isMove) {
        const target = words.at(1) ?? this.variables.HOME ?? "/";
        if (words.length > 2 || target.startsWith("-") || part.words.some(({ glob }) => glob !== undefined)) {
          this.isUnderstood = false;
        }
        current = current.map((directory) => resolve(directory, words.length > 2 ? words[words.length - 1] : target));
        for (const directory of current) visited.add(directory);
      }
      const isSure = !isMove || (written[0] === "cd" && earlier !== "||" && earlier !== "|");
      if (!isSure || (part.operator !== "&&" && part.operator !== "|") || (isMove && part.operator === "|")) {
        current = [...visited];
      }
      if (current.length > MAX_DIRECTORIES) {
        this.isUnderstood = false;
        current = current.slice(-MAX_DIRECTORIES);
      }
      earlier = part.operator;
    }
  }

  private readPart(part: SimpleCommand, directory: string, paths: NamedPath[]): void {
    const add = (word: string, base: string, use: Use): void => this.addPath(word, word, base, use, "none", paths);
    for (const word of part.inputs) add(word, directory, "read");
    for (const word of part.outputs) add(word, directory, "edit");
    this.redirectsOutput ||= part.outputs.some((word) => !STREAM.test(word));
    add(".", directory, "look");

    const all = part.words.flatMap((word) => this.expand(word, directory));
    const words = unwrap(all);
    // Assignments and the options of wrappers may name files too.
    for (const word of all.slice(0, all.length - words.length)) {
      for (const piece of piecesOf(word)) this.addPath(word, piece, directory, "unknown", "none", paths);
    }
    if (words.length === 0) return;
    if (hidesOperands(words)) this.isUnderstood = false;
    const use = useOf(words);
    this.hasActiveProgram ||= !changesNothing(use);
    // What `echo` prints may be read as paths by a part that we do not understand, and a wildcard lists a folder.
    const isListing = part.words.some(({ glob }) => glob !== undefined);
    if (use === "none" && this.isUnderstood && !isListing) return;
    const bases = [directory];
    all.forEach((word, i) => {
      const named = i > 0 && all[i - 1] === "-C" ? word : /^(?:-C|--directory=|--chdir=)(.+)/.exec(word)?.[1];
      if (named !== undefined && bases.length < MAX_DIRECTORIES) bases.push(resolve(bases[bases.length - 1], named));
    });
    for (const base of bases) {
      if (this.infoOf(base)?.kind !== "directory") continue;
      this.readOperands(words, use !== "none" ? use : this.isUnderstood ? "look" : "read", base, paths);
      if (!isInterpreter(words)) continue;
      const code = `${words.slice(1).join(" ")} ${part.hereText}`;
      for (const name of new Set(code.split(/[\s"'`()<>[\]{};,=|&\\]+/))) {
        if (/\w/.test(name) && this.infoOf(this.spell(name, base))?.kind === "file") add(name, base, "read");
      }
    }
  }

  private readOperands(words: string[], use: Use, base: string, paths: NamedPath[]): void {
    const below = !descends(words) ? "none" : skipsHidden(words) ? "visible" : "all";
    const pattern = patternIndex(words);
    const last = words.findLastIndex((word) => !isOption(word));
    const fillsFolder = (isCopier(words) || words[0] === "mv" || words[0] === "ln") && last > 1;
    const count = paths.length;
    for (let i = 1; i < words.length; i++) {
      if (i === pattern) continue;
      const word = words[i];
      const isTarget = fillsFolder && i === last;
      const own = !isCopier(words) ? use : isTarget ? "edit" : "read";
      this.addPath(word, word, base, own, isTarget ? "none" : below, paths);
      // A sentence, such as a commit message, is not a list of paths.
      if (!/\s/.test(word)) for (const piece of piecesOf(word)) this.addPath(word, piece, base, own, "none", paths);
      if (fillsFolder && i < last && !isOption(word)) {
        this.addPath(words[last], `${words[last]}/${basename(word)}`, base, "edit", "none", paths);
      }
    }
    const isSearch = use === "read" || words[0] === "find";
    if (isSearch && below !== "none" && !paths.slice(count).some((named) => named.below !== "none")) {
      this.addPath(".", ".", base, use, below, paths);
    }
  }

  /** It is left for the file system to resolve `..`, since that comes after any link before it. */
  private spell(name: string, base: string): string {
    const expanded = /^~(\/|$)/.test(name) ? (this.variables.HOME ?? "") + name.slice(1) : name;
    return expanded.startsWith("/") ? expanded : `${base}/${expanded}`;
  }

  private addPath(
    word: string,
    name: string,
    base: string,
    use: Use,
    below: NamedPath["below"],
    into: NamedPath[],
  ): void {
    if (name === "" || name.length > MAX_PATH_LENGTH || STREAM.test(name) || !this.mayLook(1)) return;
    const spelled = this.spell(name, base);
    const given = resolve(spelled);
    const info = this.infoOf(spelled);
    if (info === undefined) {
      // An earlier part of the command may make the file, or the folders on the way to it.
      const isPathLike = name.includes("/") || name.includes(".");
      const parent = dirname(given);
      const hasParent = parent !== "/" && this.infoOf(parent)?.kind === "directory";
      const isMade = use === "edit" && word === name && !isOption(name);
      const isHidden = !/^\//.test(name) && /(^|\/)\.[^/]/.test(name);
      if (!isMade && !(isPathLike && !/\s/.test(name) && (hasParent || isHidden))) return;
    }
    let path = given;
    try {
      path = this.fs.realPath(spelled);
    } catch {
      // The program will get no further than we did.
    }
    into.push({ word, given, path, use, below: info === undefined ? "none" : below });
  }

  private infoOf(path: string): FileInfo | undefined {
    try {
      return this.fs.stat(path);
    } catch {
      return undefined;
    }
  }

  private mayLook(count: number): boolean {
    this.looks += count;
    if (this.looks > MAX_LOOKS) {
      this.isCut = true;
      this.isUnderstood = false;
    }
    return !this.isCut;
  }

  /** The words that a wildcard gives. Where shells or locales differ, it gives what any of them would. */
  private expand({ text, glob }: Word, directory: string): string[] {
    if (glob === undefined || glob.length > MAX_PATH_LENGTH) {
      this.isUnderstood &&= glob === undefined;
      return [text];
    }
    let found = [""];
    glob.split("/").forEach((part, i) => {
      const prefixes = found.map((path) => (i === 0 ? "" : `${path}/`));
      if (/^([^*?[\\]|\\.)*$/s.test(part)) found = prefixes.map((prefix) => prefix + part.replace(/\\(.)/gs, "$1"));
      else found = prefixes.flatMap((prefix) => this.matchesIn(prefix, part, directory));
    });
    found = found.filter((path) => this.infoOf(path.startsWith("/") ? path : `${directory}/${path}`) !== undefined);
    // A file named like an option would be taken for one.
    if (found.some((path) => path.startsWith("-"))) this.isUnderstood = false;
    return found.length > 0 ? found : [text];
  }

  private matchesIn(prefix: string, pattern: string, directory: string): string[] {
    const folder = prefix.startsWith("/") ? prefix : `${directory}/${prefix}`;
    let names: string[];
    try {
      names = this.isCut ? [] : this.fs.list(folder).map(({ name }) => name);
    } catch {
      return [];
    }
    this.mayLook(names.length);
    // A range may take in either case, and `?` may stand for one byte of a character.
    const exact = new Glob(pattern, false);
    const loose = new Glob(pattern.replace(/\[.*\]|\?/g, "*"), false);
    const hasRange = /\[.*-.*\]/.test(pattern);
    const fits = (name: string): boolean =>
      (name[0] !== "." || /^\\?\./.test(pattern)) &&
      (hasRange || /[^ -~]/.test(name) ? loose : exact).matches(name, name);
    return [".", "..", ...names].filter(fits).map((name) => prefix + name);
  }
}
