// Decides how firmly a path is held back: by the rules, and by where it is and what it usually holds. It asks nobody.

import { dirname } from "node:path";
import type { FileSystem } from "../files/file-system.ts";
import { hooksFolderOf } from "../files/git-config.ts";
import { absolutePath, isInside } from "../files/paths.ts";
import { repositoryAround } from "../files/repository.ts";
import { statIfPossible } from "../files/wide-walk.ts";
import { isOutputOfWorkspace } from "../shell/output-folder.ts";
import { ASK, DENY, INSIST, OPEN, type Rule, type RuleLayer, type RuleSet } from "./rules.ts";
import { isSecretPath } from "./secret-files.ts";
import { parseCommand, textsOf } from "./shell-words.ts";
import {
  folded,
  GUARDED_NAMES,
  homeAround,
  isSystemHeader,
  mayHoldHome,
  privateHomeEntry,
  runsCodeLater,
} from "./zones.ts";

/** "look" learns a name and a size, but no contents. */
export type Access = "look" | "read" | "edit";

export interface Concern {
  path: string;
  level: number;
  /** It follows "which". */
  reason: string;
}

export interface Places {
  readonly fs: FileSystem;
  readonly workspace: string;
  readonly home: string;
}

const MAX_NAME_LENGTH = 255;
const GIT_HOOK = /\/((pre|post|prepare)-[a-z-]+|(commit|applypatch)-msg|reference-transaction)$/i;
const OUTSIDE = "is outside the workspace";

export class FilePolicy {
  /** The paths that hooks, tools and servers name in their commands. */
  readonly programFiles = new Set<string>();
  /** Whether even an edit in the workspace needs approval, as in Claude Code's default mode. */
  asksBeforeEdits = false;

  constructor(
    private readonly places: Places,
    private readonly rules: RuleSet,
  ) {}

  /** A script that a hook runs could otherwise be edited into anything, and would then run unasked. */
  guardProgramsIn(command: string, folder: string): void {
    const { fs, home } = this.places;
    // The shell's own words keep a name with a blank whole. The pieces find one inside an option or a script.
    const words = parseCommand(command, { PWD: folder, HOME: home }).parts.flatMap((part) => textsOf(part.words));
    for (const word of [...words, ...command.split(/[\s"'`;&|<>()=,]+/)]) {
      if (word.length >= MAX_NAME_LENGTH) continue;
      const path = absolutePath(word, folder, home);
      const isFile = /[./]/.test(word) || statIfPossible(fs, path)?.kind === "file";
      if (isFile && isInside(path, folder)) this.programFiles.add(folded(fs.realPath(path)));
    }
  }

  isProgram(path: string): boolean {
    return this.programFiles.has(folded(path));
  }

  /** `path` is a real path. `given` is how it was reached, since a link may have the name that a rule denies. */
  judge(access: Access, path: string, layers: readonly RuleLayer[], given = path): Concern | undefined {
    const level = this.restriction(access, path, layers, given);
    if (level > OPEN) return { path, level, reason: level === DENY ? "is denied" : "a rule says to ask about" };
    const reason = this.reasonToAsk(access, path, given);
    return reason === undefined || this.isAllowed(access, path, given) ? undefined : { path, level: ASK, reason };
  }

  /** What may not be read may not be edited either. */
  restriction(access: Access, path: string, layers: readonly RuleLayer[], given = path): number {
    const matches = ({ paths, effect }: Rule): boolean =>
      paths.some((each) => each.matches(path) || (given !== path && effect !== "allow" && each.matches(given)));
    const level = this.rules.restriction("read", layers, matches);
    return access === "edit" ? Math.max(level, this.rules.restriction("edit", layers, matches)) : level;
  }

  /** Whether a real path is neither private, secret nor restricted. It may still be outside the workspace. */
  isOrdinary(path: string, layers: readonly RuleLayer[] = []): boolean {
    const isOpen = this.restriction("read", path, layers) === OPEN;
    return isOpen && this.privateEntry(path) === undefined && !this.isSecret(path);
  }

  isSecret(path: string): boolean {
    return isSecretPath(path) && this.places.fs.stat(path)?.kind === "file";
  }

  /** For a search whose root was approved: a test for the real paths that it must pass over without asking. */
  searchFilter(root: string, layers: readonly RuleLayer[]): (path: string) => boolean {
    const isRead = ({ kind, effect }: Rule): boolean => kind === "read" && effect !== "allow";
    const hasRules = this.rules.rules.some(isRead) || layers.some((layer) => layer.some(isRead));
    const approvedLevel = Math.min(this.restriction("read", root, layers), INSIST);
    const mayMeetHome = mayHoldHome(root, this.places.home);
    const rootReason = this.reasonToAsk("read", root, root);
    return (path: string): boolean => {
      if (hasRules && this.restriction("read", path, layers) > approvedLevel) return true;
      const isBelow = isInside(path, root);
      if (isBelow && !mayMeetHome && !this.isSecret(path)) return false;
      const reason = this.reasonToAsk("read", path, path);
      return reason !== undefined && !(isBelow && reason === rootReason) && !this.isAllowed("read", path, path);
    };
  }

  /** Whether "always" for a path may cover the rest of its folder. */
  isPlainFolder(folder: string): boolean {
    const { workspace, home } = this.places;
    const isBroad = isInside(workspace, folder) || isInside(home, folder) || homeAround(folder, home) === folder;
    return !isBroad && this.privateEntry(folder) === undefined;
  }

  /** A project that lives below a dotfolder, and was started there, is a workspace like any other. */
  private privateEntry(path: string): string | undefined {
    const { workspace } = this.places;
    const home = homeAround(path, this.places.home);
    const entry = home === undefined ? undefined : privateHomeEntry(path, home);
    const isProject = entry !== undefined && isInside(dirname(workspace), entry) && isInside(path, workspace);
    return isProject && !folded(entry).endsWith("/.codeosx") ? undefined : entry;
  }

  private reasonToAsk(access: Access, path: string, given: string): string | undefined {
    const { workspace } = this.places;
    if (this.isSecretFor(access, path, given)) return "may hold secrets";
    if (access !== "edit" && isOutputOfWorkspace(path, this.places)) return undefined;
    if (this.privateEntry(path) !== undefined) return "is among a home folder's private files";
    if (!isInside(path, workspace)) return access !== "edit" && isSystemHeader(path) ? undefined : OUTSIDE;
    // Starting above a home folder does not make it part of the workspace.
    if ((homeAround(path, this.places.home) ?? "").length > workspace.length) return OUTSIDE;
    const isGuarded = access === "edit" && (runsCodeLater(path, workspace) || this.isGuardedByName(path));
    if (isGuarded) return "can make code run later";
    return access === "edit" && this.asksBeforeEdits ? "this permission mode asks about" : undefined;
  }

  private isSecretFor(access: Access, path: string, given: string): boolean {
    return access !== "look" && (this.isSecret(path) || (given !== path && this.isSecret(given)));
  }

  /** Whether a program's file, or one of the workspace's guarded names, is this path or a link that leads to it. */
  private isGuardedByName(path: string): boolean {
    const { fs, workspace } = this.places;
    if (GUARDED_NAMES.some((name) => isInside(folded(path), folded(fs.realPath(`${workspace}/${name}`))))) return true;
    return this.isProgram(path) || this.isGitHook(path);
  }

  /** `core.hooksPath` may name an ordinary folder of the workspace. Husky's hooks call those in the folder above. */
  private isGitHook(path: string): boolean {
    const { fs, home } = this.places;
    const root = GIT_HOOK.test(path) ? repositoryAround(fs, dirname(path)) : undefined;
    return root !== undefined && isInside(folded(fs.realPath(hooksFolderOf(fs, root, home))), folded(dirname(path)));
  }

  /** Leave to edit includes leave to read. A rule for a folder does not reach what is guarded below it. */
  private isAllowed(access: Access, path: string, given: string): boolean {
    const entry = this.privateEntry(path);
    const isGuarded = access === "edit" && runsCodeLater(path, "/");
    const isProgram = access === "edit" && (this.isProgram(path) || this.isGitHook(path));
    const isSecret = this.isSecretFor(access, path, given);
    const namesSecrets = (pattern: string): boolean =>
      ["", "x"].some((filler) => isSecretPath(pattern.replaceAll("*", filler)));
    const matches = ({ paths }: Rule): boolean =>
      paths.some(
        (pattern) =>
          pattern.matches(path) &&
          (entry === undefined || isInside(pattern.base, entry)) &&
          (!isGuarded || runsCodeLater(pattern.whole, "/")) &&
          (!isProgram || pattern.whole === path) &&
          (!isSecret || pattern.whole === path || namesSecrets(pattern.whole)),
      );
    return this.rules.allows("edit", matches) || (access !== "edit" && this.rules.allows("read", matches));
  }
}
