// Decides how firmly a command is held back: each program in it must be allowed, and so must each path that it names.

import type { FileSystem } from "../files/file-system.ts";
import { shownPath } from "../files/paths.ts";
import type { CommandSurvey, NamedPath, Step } from "./command-survey.ts";
import type { Access, Concern, FilePolicy } from "./file-policy.ts";
import type { Descent } from "./operands.ts";
import { harmlessPrefixLength } from "./programs.ts";
import { Reach } from "./reach.ts";
import { ASK, INSIST, OPEN, type Rule, type RuleLayer, type RuleSet } from "./rules.ts";
import { quoteWord } from "./shell-words.ts";
import { isSystemHeader } from "./zones.ts";

/** What "always" remembers. */
interface Grant {
  key: string;
  description: string;
}

export interface CommandVerdict {
  level: number;
  /** The path that holds it back most firmly. */
  concern: Concern | undefined;
  /** All that it lacks. Empty where no answer may outlast the question. */
  grants: Grant[];
  /** The rules that would allow it, for a user who cannot be asked. */
  advice: string[];
}

export class CommandPolicy {
  private readonly granted = new Set<string>();

  constructor(
    private readonly fs: FileSystem,
    private readonly workspace: string,
    private readonly home: string,
    private readonly rules: RuleSet,
    private readonly files: FilePolicy,
  ) {}

  grant(grants: readonly Grant[]): void {
    for (const { key } of grants) this.granted.add(key);
  }

  judge(survey: CommandSurvey, layers: readonly RuleLayer[]): CommandVerdict {
    const { command, steps, isUnderstood } = survey;
    const isPlain = isUnderstood && !survey.redirectsOutput;
    const allowsAll = (rule: Rule): boolean => rule.command?.allowsText(command, isPlain && steps.length === 1) ?? true;
    const isJudged = isPlain || this.rules.allows("bash", allowsAll);
    const verdict: CommandVerdict = { level: isJudged ? OPEN : ASK, concern: undefined, grants: [], advice: [] };
    if (survey.isCut) verdict.level = this.levelOfUnseen();
    for (const step of steps.length > 0 ? steps : [{ words: [], directories: [], paths: [], isNested: false }]) {
      const { words } = step;
      const allows = (rule: Rule): boolean => allowsAll(rule) || (isPlain && rule.command?.allowsWords(words) === true);
      const matches = (rule: Rule): boolean =>
        rule.effect === "allow" ? allows(rule) : (rule.command?.restricts(words, command) ?? true);
      verdict.level = Math.max(verdict.level, this.rules.restriction("bash", layers, matches));
      const own = this.grantFor(step);
      const need = (grant: Grant, advice: string, concern: Concern | undefined): void => {
        const level = concern?.level ?? ASK;
        if (level === ASK && this.granted.has(grant.key)) return;
        if (concern && level > (verdict.concern?.level ?? OPEN)) verdict.concern = concern;
        verdict.level = Math.max(verdict.level, level);
        if (!verdict.grants.some(({ key }) => key === grant.key)) verdict.grants.push(grant);
        if (!verdict.advice.includes(advice)) verdict.advice.push(advice);
      };
      // Whoever allows a shell allows the programs in its script.
      if (!step.isNested && !this.rules.allows("bash", allows)) need(own, `bash(${this.prefixOf(words)})`, undefined);
      for (const named of step.paths) {
        const concern = this.judgePath(named, layers);
        if (concern === undefined) continue;
        // A rule that spells out a path was written with that path in mind.
        const spells = (rule: Rule): boolean => allows(rule) && rule.command?.words?.includes(named.word) === true;
        const isMeant = concern.path === named.path && step.directories.every((each) => each === this.workspace);
        if (concern.level === ASK && isMeant && this.rules.allows("bash", spells)) continue;
        const shown = shownPath(concern.path, this.workspace);
        const grant = { key: `${own.key}\0\0${concern.path}`, description: `its use of ${shown}` };
        need(grant, `${named.use === "edit" || named.use === "unknown" ? "edit" : "read"}(${shown})`, concern);
      }
    }
    if (!isJudged || verdict.level > ASK) return { ...verdict, grants: [], advice: [] };
    return verdict;
  }

  private prefixOf(words: string[]): string {
    return words
      .slice(0, harmlessPrefixLength(words) || words.length)
      .map(quoteWord)
      .join(" ");
  }

  /** A command that may destroy is remembered whole, and with its folder: `rm -r *` means something else in each. */
  private grantFor({ words, directories }: Step): Grant {
    const prefix = this.prefixOf(words);
    if (harmlessPrefixLength(words) > 0) return { key: prefix, description: `the harmless forms of \`${prefix}\`` };
    return { key: [prefix, ...directories].join("\0"), description: `exactly \`${prefix}\`` };
  }

  /** What could not be looked at may be denied. */
  private levelOfUnseen(): number {
    const isOnFiles = ({ kind, effect }: Rule): boolean => effect !== "allow" && (kind === "read" || kind === "edit");
    return this.rules.rules.some(isOnFiles) ? INSIST : ASK;
  }

  private judgePath(named: NamedPath, layers: readonly RuleLayer[]): Concern | undefined {
    const { path, given, use, below } = named;
    if (use === "look" && !below && path === this.workspace) return undefined;
    const access: Access = use === "edit" ? "edit" : use === "look" ? "look" : "read";
    let worst = this.files.judge(access, path, layers, given);
    if (worst === undefined && use === "unknown" && !isSystemHeader(path)) {
      // It may well only read the path, so the most that an edit rule can do is ask.
      const concern = this.files.judge("edit", path, layers, given);
      if (concern) worst = { path, level: ASK, reason: concern.level > ASK ? "may not be changed" : concern.reason };
    }
    const inner = below && this.judgeBelow(named, below, access, layers);
    return inner && inner.level > (worst?.level ?? OPEN) ? inner : worst;
  }

  private judgeBelow(
    named: NamedPath,
    descent: Descent,
    access: Access,
    layers: readonly RuleLayer[],
  ): Concern | undefined {
    const { fs, files } = this;
    const reach = new Reach(fs, named, descent, this.workspace, this.home);
    const mustSkip = files.searchFilter(reach.root, layers);
    // Many repositories hold keys for their tests, and few a real .env.
    const isSensitive = (path: string): boolean =>
      descent.scope !== "history" || path.includes("/.env") || files.restriction("read", path, layers) > OPEN;
    const isSuspect = (path: string): boolean =>
      (mustSkip(path) && isSensitive(path)) || (access === "edit" && this.mayGuard(path, layers));
    let worst: Concern | undefined;
    const isWhole = reach.visit(isSuspect, access !== "edit", (path, real) => {
      const concern = files.judge(access, real, layers, path);
      if (concern && concern.level > (worst?.level ?? OPEN)) worst = concern;
    });
    const level = isWhole ? OPEN : this.levelOfUnseen();
    return level > (worst?.level ?? OPEN)
      ? { path: named.path, level, reason: "holds too many files to check" }
      : worst;
  }

  /** A quick test, since judging an edit looks at the disk. */
  private mayGuard(path: string, layers: readonly RuleLayer[]): boolean {
    return /\/\.(git|claude|codeosx|mcp)[^/]*$/i.test(path) || this.files.restriction("edit", path, layers) > OPEN;
  }
}
