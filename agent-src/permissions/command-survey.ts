// Works out what a shell command would touch: each simple command in it, the folders where that may run, and the paths
// that it names. Nothing says which of a program's words are paths, so every word is tried, and so is each piece that
// could be one, as in `--file=PATH`, `-fPATH`, `@PATH` and `HEAD:PATH`. A guess counts only if the file is there, or
// could be made there.

import { basename, dirname, resolve } from "node:path";
import { encodeUtf8 } from "tsc2c:bytes";
import type { FileInfo, FileSystem } from "../files/file-system.ts";
import { statIfPossible } from "../files/wide-walk.ts";
import { Glob } from "../text/glob.ts";
import { hashOf } from "../text/hash.ts";
import { type Descent, operandsOf } from "./operands.ts";
import {
  changesNothing,
  hidesOperands,
  isCopier,
  isInterpreter,
  isOption,
  isWrapper,
  programName,
  scriptsOf,
  subcommandOf,
  type Use,
  unwrap,
  useOf,
} from "./programs.ts";
import { MAX_PATH_LENGTH, readingFormOf } from "./reading-form.ts";
import { parseCommand, quoteWord, type SimpleCommand, textsOf, type Variables, type Word } from "./shell-words.ts";
import { Whereabouts } from "./whereabouts.ts";

export interface NamedPath {
  /** The word that names it, the path that the word spells, and where that really leads. */
  word: string;
  given: string;
  path: string;
  use: Use;
  /** Which of the files below it are used too. */
  below: Descent | undefined;
  /** The shell writes it, for a redirection. */
  isOutput: boolean;
}

/** A command that is known only to read, as reading-form.ts gives it, and a folder where it may run. */
export interface ReadingForm {
  words: string[];
  directory: string;
}

export interface SurveyedCommand {
  /** As they are written, with no wildcard expanded. */
  words: string[];
  directories: string[];
  /** Where its standard input comes from: a hash of the commands piped into it, a file or a here-document. Else "". */
  input: string;
  paths: NamedPath[];
  /** It is in a script that another step hands to a shell. */
  isNested: boolean;
  /** One for each of its folders, if it is known only to read. */
  forms: ReadingForm[];
  /** What it does depends on files that it does not name: it has a wildcard, or is git or cvs. */
  dependsOnDisk: boolean;
}

const MAX_SCRIPT_DEPTH = 4;
const MAX_DIRECTORIES = 8;
/** Each `cd` that may fail adds to the folders where the rest may run, and lengthens their paths. */
const MAX_MOVES = 100;
/** For the whole command: words, and names listed for wildcards. */
const MAX_LOOKS = 50_000;
/** The variables that hold no secret. */
const PUBLIC_VARIABLE = /^(HOME|PWD|PATH|USER|LOGNAME|SHELL|LANG|TZ|TMPDIR|ARGUMENTS|CLAUDE_SKILL_DIR)$/;
const STREAM = /^\/dev\/(null|zero|u?random|std(in|out|err)|fd\/\d)$/;

/** The pieces of a word that may be paths, other than the whole. */
function piecesOf(word: string): string[] {
  const pieces = word.split(/[=:,@]/).map((piece) => piece.replace(/^\/\/\//, "/"));
  const letters = /^-[A-Za-z]{1,8}/.exec(word)?.[0].length ?? 0;
  for (let at = 2; at <= letters; at++) pieces.push(word.slice(at));
  // What follows the colon of an address is a host, and a lone slash is a separator, as in `cut -d/`.
  return pieces.filter((piece) => piece !== "" && piece !== "/" && piece !== word && !piece.startsWith("//"));
}

export class CommandSurvey {
  readonly steps: SurveyedCommand[] = [];
  isUnderstood = true;
  /** There were too many words, matches or folders to look at them all. */
  isCut = false;
  redirectsOutput = false;
  private hasActiveProgram = false;
  /** How `xargs` uses the names that other parts print. */
  private pipedUse: Use | undefined;
  /** An earlier step adds files to git's index, which therefore does not yet tell what git will show. */
  private hasStaged = false;
  private looks = 0;
  private moves = 0;
  /** The steps that redirect their output to a file. */
  private readonly writers = new Set<SurveyedCommand>();
  private readonly showsEnvironment: boolean;

  constructor(
    readonly command: string,
    directory: string,
    private readonly fs: FileSystem,
    private readonly variables: Variables,
  ) {
    const names = (command.match(/\$\{?[A-Za-z_]\w*/g) ?? []).map((written) => written.replace(/^\W+/, ""));
    this.showsEnvironment = names.some((name) => Object.hasOwn(variables, name) && !PUBLIC_VARIABLE.test(name));
    this.readScript(command, [directory], 0);
  }

  get changesNothing(): boolean {
    return this.isUnderstood && !this.redirectsOutput && !this.hasActiveProgram;
  }

  /** A wrapper such as `setsid` may leave even a harmless program running. */
  get leavesNothing(): boolean {
    return this.changesNothing && !this.steps.some(({ words }) => words.length > 0 && isWrapper(words[0]));
  }

  /** Whether a step surely does no more than read, as far as the command's words tell. */
  isReading(step: SurveyedCommand): boolean {
    if (!this.isUnderstood || step.forms.length < Math.max(1, step.directories.length)) return false;
    // Another step could write what this one will find.
    const hasOtherWriter = this.writers.size > (this.writers.has(step) ? 1 : 0);
    return !this.showsEnvironment && !(step.dependsOnDisk && hasOtherWriter);
  }

  get paths(): NamedPath[] {
    return this.steps.flatMap(({ paths }) => paths);
  }

  private readScript(script: string, start: string[], depth: number): void {
    const { parts, isUnderstood } = parseCommand(
      script,
      depth === 0 ? this.variables : { ...this.variables, PWD: undefined },
    );
    for (const written of parts.map(({ words }) => textsOf(words))) {
      const words = written.some((word) => programName(word) === "xargs") ? unwrap(written) : undefined;
      if (words && this.pipedUse !== "edit")
        this.pipedUse = words.length > 0 && useOf(words) === "edit" ? "edit" : "read";
    }
    this.isUnderstood &&= isUnderstood && this.pipedUse === undefined;
    const whereabouts = new Whereabouts(start);
    let piped = "";
    for (const part of parts) {
      const written = textsOf(part.words);
      const input = `${piped}${part.inputs.join("<")}${part.hereText}`;
      piped = part.operator === "|" ? `${hashOf(encodeUtf8(input + written.map(quoteWord).join(" ")))}|` : "";
      const directories = whereabouts.current.slice(-MAX_DIRECTORIES);
      if (directories.length < whereabouts.current.length) this.isUnderstood = false;
      const dependsOnDisk =
        /^(git|cvs)$/.test(written.at(0) ?? "") || part.words.some(({ glob }) => glob !== undefined);
      const step: SurveyedCommand = {
        words: written,
        directories,
        input,
        paths: [],
        isNested: depth > 0,
        forms: [],
        dependsOnDisk,
      };
      this.steps.push(step);
      const wasActive = this.hasActiveProgram;
      for (const directory of directories) this.readPart(part, directory, step);
      if (step.paths.some(({ isOutput }) => isOutput)) this.writers.add(step);
      const words = unwrap(written);
      for (const inner of words.length > 0 ? scriptsOf(words, part.hereText) : []) {
        if (depth < MAX_SCRIPT_DEPTH) this.readScript(inner, directories, depth + 1);
        else this.isUnderstood = false;
      }
      this.hasStaged ||= words.length > 0 && /^git (add|stage)$/.test(subcommandOf(words));
      if ((words.at(0) === "cd" || words.at(0) === "pushd") && this.mayMove()) {
        const target = words.length > 1 ? words[words.length - 1] : (this.variables.HOME ?? "/");
        const isPlain =
          words.length <= 2 && !target.startsWith("-") && part.words.every(({ glob }) => glob === undefined);
        this.isUnderstood &&= isPlain;
        const targets = directories.map((directory) => resolve(directory, target));
        const isThere = !wasActive && targets.every((each) => this.infoOf(each)?.kind === "directory");
        whereabouts.move(targets, this.isUnderstood && written[0] === "cd" && part.operator !== "|", isThere);
      }
      whereabouts.pass(part.operator);
    }
  }

  private readPart(part: SimpleCommand, directory: string, { paths, forms }: SurveyedCommand): void {
    const add = (word: string, base: string, use: Use): void => this.addPath(word, word, base, use, undefined, paths);
    for (const word of part.inputs) this.addRedirection(word, directory, false, paths);
    for (const word of part.outputs) this.addRedirection(word, directory, true, paths);
    // Some systems open a stream anew, so that `<FILE >/dev/stdin` writes the file.
    if (part.inputs.length > 0 && part.outputs.some((word) => STREAM.test(word))) this.isUnderstood = false;
    add(".", directory, "look");

    const all = part.words.flatMap((word) => this.expand(word, directory));
    const form = readingFormOf(all);
    if (form) forms.push({ words: form, directory });
    const words = form ?? unwrap(all);
    // Assignments and the options of wrappers may name files too.
    for (const word of form ? [] : all.slice(0, all.length - words.length)) {
      for (const piece of piecesOf(word)) this.addPath(word, piece, directory, "unknown", undefined, paths);
    }
    if (words.length === 0) return;
    if (hidesOperands(words)) this.isUnderstood = false;
    const usual = useOf(words);
    const use = form && !changesNothing(usual) ? "read" : usual;
    this.hasActiveProgram ||= !changesNothing(use);
    // What `echo` prints may be read as paths by a part that we do not understand, and a wildcard lists a folder.
    const isListing = part.words.some(({ glob }) => glob !== undefined);
    if (use === "none" && this.isUnderstood && !isListing) return;
    const bases = [directory];
    all.forEach((word, i) => {
      const named = i > 0 && all[i - 1] === "-C" ? word : /^(?:-C|--directory=|--chdir=)(.+)/.exec(word)?.[1];
      const base = named === undefined ? undefined : resolve(bases[bases.length - 1], named);
      if (base && bases.length < MAX_DIRECTORIES && this.infoOf(base)?.kind === "directory") bases.push(base);
    });
    for (const base of bases) {
      this.readOperands(words, use !== "none" ? use : this.isUnderstood ? "look" : "read", base, paths);
      if (!isInterpreter(words)) continue;
      const code = `${words.slice(1).join(" ")} ${part.hereText}`;
      for (const name of new Set(code.split(/[\s"'`()<>[\]{};,=|&\\]+/))) {
        if (/\w/.test(name) && this.infoOf(this.locate(name, base))?.kind === "file") add(name, base, "read");
      }
    }
  }

  private readOperands(words: string[], given: Use, base: string, paths: NamedPath[]): void {
    const { candidates, plain, descent, startsHere } = operandsOf(words, base, this.pipedUse !== undefined);
    const use = descent && this.pipedUse && changesNothing(given) ? this.pipedUse : given;
    const missing = descent ? plain.filter((i) => this.infoOf(this.locate(words[i], base)) === undefined).length : 0;
    // A word that is no file is a revision.
    if (descent?.scope === "modified" && missing > 0) descent.scope = "history";
    if (descent && this.hasStaged && /^(history|tracked|modified)$/.test(descent.scope)) descent.scope = "unignored";
    const last = plain.at(-1) ?? 0;
    const fillsFolder = (isCopier(words) || words[0] === "mv" || words[0] === "ln") && plain.length > 1;
    // A wildcard may give thousands of operands.
    const isPlain = new Set(plain);
    for (const i of candidates) {
      const word = words[i];
      const isTarget = fillsFolder && i === last;
      const own = !isCopier(words) ? use : isTarget ? "edit" : "read";
      this.addPath(word, word, base, own, isTarget || !isPlain.has(i) ? undefined : descent, paths);
      // A sentence is not a list of paths.
      if (!/\s/.test(word)) for (const piece of piecesOf(word)) this.addPath(word, piece, base, own, undefined, paths);
      if (fillsFolder && i < last && !isOption(word)) {
        this.addPath(words[last], `${words[last]}/${basename(word)}`, base, "edit", undefined, paths);
      }
      // What a variable or a substitution puts before a slash may well be this folder.
      const rest = this.isUnderstood ? undefined : /^(?:.*\$[^/$]*)?\/(.+)/.exec(word)?.[1];
      if (rest !== undefined && this.infoOf(`${base}/${rest}`)) this.addPath(word, rest, base, own, descent, paths);
    }
    if (descent && startsHere && missing === plain.length) {
      this.addPath("", ".", base, use, descent, paths);
    }
  }

  private spell(name: string, base: string): string {
    const expanded = /^~(\/|$)/.test(name) ? (this.variables.HOME ?? "") + name.slice(1) : name;
    return expanded.startsWith("/") ? expanded : `${base}/${expanded}`;
  }

  /** `..` comes after any link before it, and may lead out of a folder that an earlier part has yet to make. */
  private locate(name: string, base: string): string {
    const spelled = this.spell(name, base);
    return name.includes("..") ? this.realPathOf(spelled) : spelled;
  }

  private realPathOf(path: string): string {
    try {
      return this.fs.realPath(path);
    } catch {
      // The program will get no further than we did.
      return resolve(path);
    }
  }

  /** It counts whether or not the file is there: to bash, /dev/tcp/HOST/PORT is a connection. */
  private addRedirection(word: string, base: string, isOutput: boolean, into: NamedPath[]): void {
    if (STREAM.test(word)) return;
    this.redirectsOutput ||= isOutput;
    // A tilde that is still there was quoted.
    if (word.length > MAX_PATH_LENGTH || word.startsWith("~")) this.isUnderstood = false;
    if (word.length > MAX_PATH_LENGTH || !this.mayLook(1)) return;
    const given = resolve(this.spell(word, base));
    const path = this.realPathOf(this.locate(word, base));
    into.push({ word, given, path, use: isOutput ? "edit" : "read", below: undefined, isOutput });
  }

  private addPath(
    word: string,
    name: string,
    base: string,
    use: Use,
    below: Descent | undefined,
    into: NamedPath[],
  ): void {
    if (name === "" || name.length > MAX_PATH_LENGTH || STREAM.test(name) || !this.mayLook(1)) return;
    const located = this.locate(name, base);
    const given = resolve(this.spell(name, base));
    const info = this.infoOf(located);
    if (info === undefined) {
      // An earlier part of the command may make the file, or the folders on the way to it.
      const isPathLike = name.includes("/") || name.includes(".");
      const parent = dirname(given);
      const hasParent = parent !== "/" && this.infoOf(parent)?.kind === "directory";
      const isMade = use === "edit" && word === name && !isOption(name);
      const isHidden = !name.startsWith("/") && /(^|\/)\.[^/]/.test(name);
      if (!isMade && !(isPathLike && !/\s/.test(name) && (hasParent || isHidden))) return;
    }
    const path = this.realPathOf(located);
    // `npm run build` does not read the folder build.
    const isMereWord =
      use === "unknown" && !below && info?.kind === "directory" && /^\w[\w-]*$/.test(name) && path === given;
    if (isMereWord) return;
    into.push({ word, given, path, use, below: info?.kind === "directory" ? below : undefined, isOutput: false });
  }

  private infoOf(path: string): FileInfo | undefined {
    return statIfPossible(this.fs, path);
  }

  private mayMove(): boolean {
    this.moves++;
    return this.mayLook(0);
  }

  private mayLook(count: number): boolean {
    this.looks += count;
    if (this.looks > MAX_LOOKS || this.moves > MAX_MOVES) {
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
    found = found.filter((path) => this.infoOf(this.locate(path, directory)) !== undefined);
    // A file named like an option would be taken for one.
    if (found.some((path) => path.startsWith("-"))) this.isUnderstood = false;
    return found.length > 0 ? found : [text];
  }

  private matchesIn(prefix: string, pattern: string, directory: string): string[] {
    const folder = this.locate(prefix, directory);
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
