// The one check that every file access, command and fetch passes, whether a tool, a subagent or a script asks.

import { dirname } from "node:path";
import { ALLOW, DENY } from "../config/core-settings.ts";
import type { Setting } from "../config/settings.ts";
import { absolutePath, isInside } from "../files/paths.ts";
import { hasTool } from "../loop/agents.ts";
import type { App } from "../loop/app.ts";
import type { ToolContext } from "../tools/tool.ts";
import { findCatastrophe } from "./catastrophic.ts";
import { matchesName, matchesPath, matchesWords, parseRule, type Rule, suggestPrefix } from "./rules.ts";
import { parseCommand, unwrap } from "./shell-words.ts";
import { folded, GUARDED_NAMES, isSystemHeader, privateHomeEntry, runsCodeLater } from "./zones.ts";

export type Access = "read" | "edit";

interface Request {
  question: string;
  subject: string;
  /** The rules that "always" adds. */
  rules: Rule[];
  isAllowed(): boolean;
}

const DENIED = "Refused: the user's deny rules forbid this. Do not try another way to it.";

export class Gate {
  private allowed: Rule[] = [];
  private denied: Rule[] = [];

  constructor(private readonly app: App) {}

  loadRules(): void {
    this.allowed = this.rulesOf(ALLOW);
    this.denied = this.rulesOf(DENY);
  }

  /** `path` must be a real path. Like the other checks, this throws an error for the model if the answer is no. */
  async checkFile(access: Access, path: string, context: ToolContext): Promise<void> {
    const { agent } = context.conversation;
    if (access === "edit" && !hasTool(agent, "write_file") && !hasTool(agent, "edit_file")) {
      throw new Error(`Refused: the ${agent.name} agent cannot change files.`);
    }
    if (this.isDenied(access, path)) throw new Error(DENIED);
    const concern = this.concernAbout(access, path);
    if (concern === undefined) return;
    // "Always" covers the folder, unless that would open up the whole home folder or what runs code later.
    const folder = this.app.fs.stat(path)?.kind === "directory" ? path : dirname(path);
    const prefix = isInside(this.app.home, folder) || isInside(this.app.workspace, folder) ? path : folder;
    await this.ask(context, {
      question: `${access === "read" ? "Read" : "Change"} this path, which ${concern}?`,
      subject: path,
      rules: [{ kind: access, prefix }],
      isAllowed: () => this.isAllowedByRule(access, path),
    });
  }

  async checkCommand(command: string, directory: string, context: ToolContext): Promise<void> {
    const { agent } = context.conversation;
    if (!hasTool(agent, "bash")) throw new Error(`Refused: the ${agent.name} agent cannot run commands.`);
    const catastrophe = findCatastrophe(command, directory, this.app.home);
    if (catastrophe) throw new Error(`Refused, because ${catastrophe}. No approval can allow this command.`);
    const { parts, isCertain } = parseCommand(command);
    const matchesAny = (rules: Rule[], words: string[]): boolean => rules.some((rule) => matchesWords(rule, words));
    if (parts.some(({ words }) => matchesAny(this.denied, words) || matchesAny(this.denied, unwrap(words)))) {
      throw new Error(DENIED);
    }
    const unmatched = (): string[][] =>
      parts.map(({ words }) => words).filter((words) => !matchesAny(this.allowed, words));
    const prefixes = isCertain ? [...new Set(unmatched().map(suggestPrefix))] : [];
    await this.ask(context, {
      question: directory === this.app.workspace ? "Run this command?" : `Run this command in ${directory}?`,
      subject: command,
      rules: prefixes.map((prefix): Rule => ({ kind: "bash", prefix })),
      isAllowed: () => matchesAny(this.allowed, []) || (isCertain && unmatched().length === 0),
    });
  }

  /** Checks a fetch from a host, or the use of a tool by its name. `subject` shows the user the address or input. */
  async checkNamed(kind: "fetch" | "tool", name: string, subject: string, context: ToolContext): Promise<void> {
    const matches = (rule: Rule): boolean => rule.kind === kind && matchesName(rule.prefix, name);
    if (this.denied.some(matches)) throw new Error(DENIED);
    await this.ask(context, {
      question: kind === "fetch" ? `Fetch from ${name}?` : `Use the tool ${name}?`,
      subject,
      rules: [{ kind, prefix: name }],
      isAllowed: () => this.allowed.some(matches),
    });
  }

  /** Whether a real path is neither private nor denied. It may still be outside the workspace. */
  isOrdinary(path: string): boolean {
    return !this.isDenied("read", path) && this.privateEntry(path) === undefined;
  }

  /** For a search whose root was approved: a test for the real paths that it must pass over without asking. */
  searchFilter(root: string): (path: string) => boolean {
    const mayMeetPrivate = isInside(folded(this.app.home), folded(root));
    return (path: string): boolean => {
      if (this.denied.length > 0 && this.isDenied("read", path)) return true;
      if (!mayMeetPrivate && isInside(path, root)) return false;
      if (this.app.options.approvesAll || this.isAllowedByRule("read", path)) return false;
      return isInside(path, root) ? !this.isOrdinary(path) : this.concernAbout("read", path) !== undefined;
    };
  }

  private rulesOf(setting: Setting<string[]>): Rule[] {
    const { fs, workspace, home, settings } = this.app;
    const texts = settings.layers(setting).flatMap((layer) => layer as string[]);
    return texts.map((text) => parseRule(text, (path) => fs.realPath(absolutePath(path, workspace, home))));
  }

  /** A project that lives below a dotfolder, and was started there, is a workspace like any other. */
  private privateEntry(path: string): string | undefined {
    const { home, workspace, stateFolder } = this.app;
    const entry = privateHomeEntry(path, home);
    const isProject = entry !== undefined && isInside(dirname(workspace), entry) && isInside(path, workspace);
    return isProject && folded(entry) !== folded(stateFolder.path) ? undefined : entry;
  }

  private concernAbout(access: Access, path: string): string | undefined {
    const { workspace } = this.app;
    if (this.privateEntry(path) !== undefined) return "is among the home folder's private files";
    if (isInside(path, workspace)) {
      const isGuarded = access === "edit" && (runsCodeLater(path, workspace) || this.isBehindGuardedLink(path));
      return isGuarded ? "can make code run later" : undefined;
    }
    return access === "read" && isSystemHeader(path) ? undefined : "is outside the workspace";
  }

  /** Whether one of the workspace's guarded names is a link that leads to this path. */
  private isBehindGuardedLink(path: string): boolean {
    const { fs, workspace } = this.app;
    return GUARDED_NAMES.some((name) => isInside(folded(path), folded(fs.realPath(`${workspace}/${name}`))));
  }

  /** Leave to edit includes leave to read. A rule for a folder does not reach the guarded files below it. */
  private isAllowedByRule(access: Access, path: string): boolean {
    const entry = this.privateEntry(path);
    const isGuarded = access === "edit" && runsCodeLater(path, "/");
    return this.allowed.some((rule) => {
      if ((rule.kind !== access && rule.kind !== "edit") || !matchesPath(rule, path)) return false;
      return (entry === undefined || isInside(rule.prefix, entry)) && (!isGuarded || runsCodeLater(rule.prefix, "/"));
    });
  }

  isDenied(access: Access, path: string): boolean {
    return this.denied.some(
      ({ kind, prefix }) =>
        (kind === access || kind === "read") && matchesPath({ kind, prefix: folded(prefix) }, folded(path)),
    );
  }

  private async ask({ app, conversation, signal }: ToolContext, request: Request): Promise<void> {
    if (app.options.approvesAll || request.isAllowed()) return;
    const { question, subject, rules } = request;
    const always = rules.map(({ kind, prefix }) => `${kind}(${prefix})`).join(", ");
    if (!app.frontEnd.interactive) {
      throw new Error(
        `Refused: this needs the user's approval (${question}) and nobody is there to ask. ` +
          `The user can permit it with --yes${always ? ` or the allow rule ${always}` : ""}.`,
      );
    }
    const asked = { question, subject, always: always || undefined, asker: conversation.label || undefined };
    const answer = await app.approve(asked, signal, () => request.isAllowed());
    signal.throwIfAborted();
    if (answer === "no")
      throw new Error("Refused: the user said no. Do not try another way to it; ask what they want.");
    if (answer === "always") this.allowed.push(...rules);
  }
}
