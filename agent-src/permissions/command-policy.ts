// Decides how firmly a command is held back: each program in it must be allowed or only read, and each path that it
// names must be allowed too.

import { encodeUtf8 } from "tsc2c:bytes";
import { type FileSystem, MAX_FILE_BYTES } from "../files/file-system.ts";
import { isInside, shownPath } from "../files/paths.ts";
import { statIfPossible } from "../files/wide-walk.ts";
import { hashOf } from "../text/hash.ts";
import type { Answers, Grant } from "./answers.ts";
import type { GateHost } from "./approval.ts";
import type { CommandSurvey, NamedPath, SurveyedCommand } from "./command-survey.ts";
import { doubtAbout } from "./doubts.ts";
import type { Access, Concern, FilePolicy } from "./file-policy.ts";
import type { Descent } from "./operands.ts";
import { harmlessPrefixLength } from "./programs.ts";
import { Reach } from "./reach.ts";
import { ASK, INSIST, OPEN, type Rule, type RuleLayer, type RuleSet } from "./rules.ts";
import { quoteWord } from "./shell-words.ts";
import { isSystemHeader } from "./zones.ts";

export interface CommandVerdict {
  level: number;
  /** The path that holds it back most firmly. */
  concern: Concern | undefined;
  /** Why a command that would only read asks all the same, as a sentence. */
  doubt: string | undefined;
  /** All that it lacks. Empty where no answer may outlast the question. */
  grants: Grant[];
  /** The rules that would allow it, for a user who cannot be asked. */
  advice: string[];
}

/** Nobody could know what they had allowed by a longer list. */
const MAX_GRANTS = 100;

const NO_STEP: SurveyedCommand = {
  words: [],
  directories: [],
  input: "",
  paths: [],
  isNested: false,
  forms: [],
  dependsOnDisk: false,
};

export class CommandPolicy {
  private readonly fs: FileSystem;
  private readonly workspace: string;

  constructor(
    private readonly host: GateHost,
    private readonly rules: RuleSet,
    private readonly files: FilePolicy,
    private readonly answers: Answers,
  ) {
    this.fs = host.fs;
    this.workspace = host.workspace;
  }

  /** With `mayRedirect`, output to a file counts as an edit of it. Otherwise it is syntax that asks. */
  judge(survey: CommandSurvey, layers: readonly RuleLayer[], mayRedirect: boolean): CommandVerdict {
    const { command, steps, isUnderstood } = survey;
    const isPlain =
      isUnderstood && (!survey.redirectsOutput || (mayRedirect && survey.paths.every((each) => this.canUndo(each))));
    const isSingle = isPlain && !survey.redirectsOutput && steps.length === 1;
    const allowsAll = (rule: Rule): boolean => rule.command?.allowsText(command, isSingle) ?? true;
    const isJudged = isPlain || this.rules.allows("bash", allowsAll);
    let level = survey.isCut ? this.levelOfUnseen() : isJudged ? OPEN : ASK;
    let worst: Concern | undefined;
    let doubt: string | undefined;
    const grants = new Map<string, Grant>();
    const advice = new Set<string>();
    const need = (grant: Grant, rule: string, concern: Concern | undefined): void => {
      const needed = concern?.level ?? ASK;
      if (needed === ASK && this.answers.allowsCommand(grant.key)) return;
      if (concern && needed > (worst?.level ?? OPEN)) worst = concern;
      level = Math.max(level, needed);
      grants.set(grant.key, grant);
      advice.add(rule);
    };
    for (const step of steps.length > 0 ? steps : [NO_STEP]) {
      const { words } = step;
      const allows = (rule: Rule): boolean => allowsAll(rule) || (isPlain && rule.command?.allowsWords(words) === true);
      const matches = (rule: Rule): boolean =>
        rule.effect === "allow" ? allows(rule) : (rule.command?.restricts(words, command) ?? true);
      level = Math.max(level, this.rules.restriction("bash", layers, matches));
      const own = this.grantFor(step);
      // Whoever allows a shell allows the programs in its script.
      const isAllowed = step.isNested || this.rules.allows("bash", allows) || this.answers.allowsCommand(own.key);
      const isReading = !isAllowed && survey.isReading(step);
      const ownDoubt = isReading ? step.forms.map((form) => doubtAbout(this.host, form)).find(Boolean) : undefined;
      doubt ??= ownDoubt;
      const isUnasked = isReading && ownDoubt === undefined;
      if (!isAllowed && !isUnasked) need(own, `bash(${this.prefixOf(words)})`, undefined);
      const found = step.paths.flatMap((named) =>
        this.judgePath(named, layers, isUnasked).map((concern) => ({ named, concern })),
      );
      for (const { named, concern } of found) {
        // A rule that spells out a path was written with that path in mind.
        const spells = (rule: Rule): boolean => allows(rule) && rule.command?.words?.includes(named.word) === true;
        const isMeant = concern.path === named.path && step.directories.every((each) => each === this.workspace);
        if (concern.level === ASK && isMeant && !named.isOutput && this.rules.allows("bash", spells)) continue;
        const shown = shownPath(concern.path, this.workspace);
        const key = `${own.key}\0${named.isOutput ? ">" : ""}\0${concern.path}`;
        const description = `\`${this.prefixOf(words)}\` ${named.isOutput ? "writing" : "using"} ${shown}`;
        const access = named.use === "edit" || named.use === "unknown" ? "edit" : "read";
        need({ kind: "bash", key, description }, `${access}(${shown})`, concern);
      }
    }
    const mayLast = isJudged && level <= ASK && grants.size <= MAX_GRANTS;
    return {
      level,
      concern: worst,
      doubt,
      grants: mayLast ? [...grants.values()] : [],
      advice: mayLast ? [...advice] : [],
    };
  }

  /** No copy is kept of a large file, nor of a device or a pipe. */
  private canUndo({ path, isOutput }: NamedPath): boolean {
    const info = isOutput ? statIfPossible(this.fs, path) : undefined;
    return info === undefined || (info.kind === "file" && info.size <= MAX_FILE_BYTES);
  }

  private prefixOf(words: string[]): string {
    return words
      .slice(0, harmlessPrefixLength(words) || words.length)
      .map(quoteWord)
      .join(" ");
  }

  /**
   * A command that may destroy is remembered whole. That takes in its folder, since `rm -r *` means something else in
   * each, and its input, which to `python` or `sh` is the program.
   */
  private grantFor({ words, directories, input }: SurveyedCommand): Grant {
    const prefix = this.prefixOf(words);
    if (harmlessPrefixLength(words) > 0)
      return { kind: "bash", key: prefix, description: `the harmless forms of \`${prefix}\`` };
    const key = [prefix, ...directories].join("\0") + (input && `\0<${hashOf(encodeUtf8(input))}`);
    return { kind: "bash", key, description: `exactly \`${prefix}\`${input && " with this input"}` };
  }

  /** What could not be looked at may be denied. */
  private levelOfUnseen(): number {
    const isOnFiles = ({ kind, effect }: Rule): boolean => effect !== "allow" && (kind === "read" || kind === "edit");
    return this.rules.rules.some(isOnFiles) ? INSIST : ASK;
  }

  /**
   * Gives every concern, since an answer about one file says nothing of the next. `isUnasked` says that nobody has
   * allowed the program, which therefore gets no benefit of any doubt.
   */
  private judgePath(named: NamedPath, layers: readonly RuleLayer[], isUnasked: boolean): Concern[] {
    const { path, given, use, below } = named;
    if (use === "look" && !below && path === this.workspace) return [];
    const access: Access = use === "edit" ? "edit" : use === "look" ? "look" : "read";
    let own = this.files.judge(access, path, layers, given);
    if (own === undefined && use === "unknown" && !isSystemHeader(path)) {
      // It may well only read the path, so the most that an edit rule can do is ask.
      const concern = this.files.judge("edit", path, layers, given);
      if (concern) own = { path, level: ASK, reason: concern.level > ASK ? "may not be changed" : concern.reason };
    }
    const inner = below ? this.judgeBelow(named, below, access, layers, isUnasked) : [];
    return own ? [own, ...inner] : inner;
  }

  private judgeBelow(
    named: NamedPath,
    descent: Descent,
    access: Access,
    layers: readonly RuleLayer[],
    isUnasked: boolean,
  ): Concern[] {
    const { fs, files } = this;
    // An ignore file can bring a hidden file back into a search.
    const scope = isUnasked && descent.scope === "visible" ? "all" : descent.scope;
    const reach = new Reach(fs, named, { ...descent, scope }, this.workspace, this.host.home);
    const mayLeave = isUnasked && reach.root !== named.path;
    const mustSkip = files.searchFilter(reach.root, layers);
    const isOfHistory = scope === "history" || scope === "unignored";
    // Many repositories hold keys for their tests, and few a real .env.
    const isSensitive = (path: string): boolean =>
      isUnasked || !isOfHistory || path.includes("/.env") || files.restriction("read", path, layers) > OPEN;
    const isSuspect = (path: string): boolean =>
      (mustSkip(path) && isSensitive(path)) ||
      (mayLeave && !isInside(path, this.workspace)) ||
      (access === "edit" && this.mayGuard(path, layers));
    const concerns: Concern[] = [];
    const isWhole = reach.visit(isSuspect, access !== "edit", (path, real) => {
      const concern = files.judge(access, real, layers, path);
      // The ordinary files of a repository that is larger than the workspace count as one.
      const isOrdinary = mayLeave && concern?.level === ASK && !mustSkip(path);
      if (concern) concerns.push(isOrdinary ? { ...concern, path: reach.root } : concern);
    });
    const { path } = named;
    if (isUnasked && reach.hasWayOut) concerns.push({ path, level: ASK, reason: "holds a link to another folder" });
    if (!isWhole) concerns.push({ path, level: this.levelOfUnseen(), reason: "holds too many files to check" });
    return concerns;
  }

  /** A quick test, since judging an edit looks at the disk. */
  private mayGuard(path: string, layers: readonly RuleLayer[]): boolean {
    const isGuarded = /\/\.(git|claude|codeosx|mcp)[^/]*$/i.test(path) || this.files.isProgram(path);
    return isGuarded || this.files.restriction("edit", path, layers) > OPEN;
  }
}
