// The one check that every file access, command and fetch passes, whether a tool, a subagent or a script asks. The
// policies say how firmly a thing is held back, and the gate refuses it or asks the user. Each check throws an error
// for the model if the answer is no.

import { dirname } from "node:path";
import { macOsVersion } from "tsc2c:mac";
import { childEnvironment } from "../config/keys.ts";
import { shownPath } from "../files/paths.ts";
import { isAscii } from "../text/format.ts";
import { Answers, type Grant } from "./answers.ts";
import type { GateContext, GateHost, Requester } from "./approval.ts";
import { findCatastrophe } from "./catastrophic.ts";
import { CommandPolicy } from "./command-policy.ts";
import { CommandSurvey } from "./command-survey.ts";
import { FilePolicy } from "./file-policy.ts";
import { unwrap } from "./programs.ts";
import { ASK, DENY, INSIST, matchesName, OPEN, type Rule, type RuleKind, RuleSet } from "./rules.ts";
import type { Variables } from "./shell-words.ts";

export type Access = "read" | "edit";

interface Request {
  level: number;
  question: string;
  subject: string;
  /** What "always" would allow, and the rules that would have the same effect. */
  grants: Grant[];
  advice: string;
}

const DENIED = "Refused: the user's deny rules forbid this";
const NO_OTHER_WAY = "Do not try another way to it";
const MAX_LISTED = 6;
/** No system starts a longer one. */
const MAX_COMMAND_LENGTH = 1024 * 1024;
const EDITING_TOOLS = ["write_file", "edit_file"];
const ONLY_READING =
  "may only run commands that are known to only read, such as ls, cat, grep, find and git diff, with their usual " +
  "options, in plain syntax and with no output to a file";

function listed(items: string[]): string {
  return (
    items.slice(0, MAX_LISTED).join(", ") + (items.length > MAX_LISTED ? ` and ${items.length - MAX_LISTED} more` : "")
  );
}

/** The shells that we start are protected from 10.0's fault, but not one that a command starts in turn. */
function isSpoiledByOldShell(written: string[]): boolean {
  const words = unwrap(written);
  return /^z?sh$/.test(words.at(0) ?? "") && !words.every(isAscii) && macOsVersion() === "10.0";
}

export class Gate {
  readonly rules = new RuleSet();
  readonly files: FilePolicy;
  /** Whether all that would ask is refused instead. */
  neverAsks = false;
  readonly answers: Answers;
  /** Hooks that check edits would not see a redirection, which therefore asks. */
  hasEditHooks = false;
  private readonly commands: CommandPolicy;

  constructor(private readonly app: GateHost) {
    this.files = new FilePolicy(app, this.rules);
    this.answers = new Answers(app, this.rules);
    this.commands = new CommandPolicy(app, this.rules, this.files, this.answers);
  }

  /** `path` must be a real path, and `given` the one that led to it. */
  async checkFile(access: Access, path: string, context: GateContext, given = path): Promise<void> {
    const { conversation } = context;
    if (access === "edit" && !EDITING_TOOLS.some((name) => conversation.hasTool(name))) {
      throw new Error(`Refused: the ${conversation.agent.name} agent cannot change files.`);
    }
    await this.pass(context, () => {
      const concern = this.files.judge(access, path, conversation.ruleLayers, given);
      if (concern === undefined) return undefined;
      const folder = this.app.fs.stat(path)?.kind === "directory" ? path : dirname(path);
      const isAlone = this.files.isSecret(path) || this.files.isSecret(given) || !this.files.isPlainFolder(folder);
      const covered = isAlone ? path : folder;
      const question = `${access === "read" ? "Read" : "Change"} this path, which ${concern.reason}?`;
      return this.requestFor(concern.level, question, path, access, covered);
    });
  }

  /** `variables` are those that the command gets besides our environment. Returns what the command touches. */
  async checkCommand(
    command: string,
    directory: string,
    context: GateContext,
    variables: Variables = {},
  ): Promise<CommandSurvey> {
    const { fs, home, workspace } = this.app;
    const { conversation } = context;
    if (!conversation.hasTool("bash"))
      throw new Error(`Refused: the ${conversation.agent.name} agent cannot run commands.`);
    if (command.length > MAX_COMMAND_LENGTH)
      throw new Error("The command is over 1 MB. Put it in a file with write_file, and run that.");
    const catastrophe = findCatastrophe(command, directory, home);
    if (catastrophe) throw new Error(`Refused, because ${catastrophe}. No approval can allow this command.`);
    // The shell sets these itself.
    const known = {
      ...childEnvironment(),
      PWD: directory,
      OLDPWD: undefined,
      IFS: undefined,
      _: undefined,
      ...variables,
    };
    const survey = new CommandSurvey(command, directory, fs, known);
    if (survey.steps.some(({ words }) => isSpoiledByOldShell(words))) {
      throw new Error("Refused: this system's shell takes non-ASCII arguments for syntax. Run the command without sh.");
    }
    const reader = conversation.agents.find(({ onlyReads }) => onlyReads);
    if (reader && (survey.redirectsOutput || !survey.steps.every((step) => survey.isReading(step)))) {
      throw new Error(`Refused: the ${reader.name} agent ${ONLY_READING}.`);
    }
    const mayRedirect = survey.redirectsOutput && this.editsFreely(conversation);
    await this.pass(context, () => {
      const { level, concern, doubt, grants, advice } = this.commands.judge(
        survey,
        conversation.ruleLayers,
        mayRedirect,
      );
      if (level === OPEN) return undefined;
      const reach = concern ? `reaches ${shownPath(concern.path, workspace)}, which ${concern.reason}` : "";
      if (concern?.level === DENY) {
        throw new Error(`${DENIED}: the command ${reach}. Leave that path out, and do not try another way to it.`);
      }
      const place = directory === workspace ? "" : ` in ${directory}`;
      return {
        level,
        question: `Run this command${place}?${reach && ` It ${reach}.`}${doubt ? ` ${doubt}` : ""}`,
        subject: command,
        grants,
        advice: listed(advice),
      };
    });
    return survey;
  }

  /** Checks a fetch from a host, or the use of a tool by its name. `subject` shows the user the address or input. */
  checkNamed(kind: "fetch" | "tool", name: string, subject: string, context: GateContext): Promise<void> {
    return this.checkName(kind, name, subject, context, true);
  }

  /** For what needs no approval unless a rule says so: a built-in tool, a kind of subagent or a skill. */
  checkRestricted(kind: RuleKind, name: string, subject: string, context: GateContext): Promise<void> {
    return this.checkName(kind, name, subject, context, false);
  }

  /** Asks whatever the rules say, and --yes does not answer. */
  insist(question: string, subject: string, context: GateContext): Promise<void> {
    return this.pass(context, () => ({ level: INSIST, question, subject, grants: [], advice: "" }));
  }

  private checkName(kind: RuleKind, name: string, subject: string, context: GateContext, asks: boolean): Promise<void> {
    const matches = (rule: Rule): boolean => matchesName(rule, name);
    return this.pass(context, () => {
      const restriction = this.rules.restriction(kind, context.conversation.ruleLayers, matches);
      const level = restriction || (asks && !this.rules.allows(kind, matches) ? ASK : OPEN);
      const question = kind === "fetch" ? `Fetch from ${name}?` : `Use the ${kind} ${name}?`;
      return level === OPEN ? undefined : this.requestFor(level, question, subject, kind, name);
    });
  }

  private requestFor(level: number, question: string, subject: string, kind: RuleKind, name: string): Request {
    const text = `${kind}(${name})`;
    return { level, question, subject, grants: [{ kind, key: name, description: text }], advice: text };
  }

  /** Whether nothing but the path would stand in the way of the tools that edit. */
  private editsFreely(conversation: Requester): boolean {
    const isFree = (name: string): boolean =>
      conversation.hasTool(name) &&
      this.rules.restriction("tool", conversation.ruleLayers, (rule) => matchesName(rule, name)) === OPEN;
    return !this.hasEditHooks && EDITING_TOOLS.every(isFree);
  }

  /** `judge` is called again when the question's turn comes, since an answer to an earlier one may have settled it. */
  private async pass(
    { conversation, signal, call, isApproved }: GateContext,
    judge: () => Request | undefined,
  ): Promise<void> {
    const { app } = this;
    const request = judge();
    if (request === undefined) return;
    const { level, question, subject, advice } = request;
    if (level === DENY) throw new Error(`${DENIED}. ${NO_OTHER_WAY}.`);
    if (level === ASK && (app.options.approvesAll || isApproved)) return;
    if (this.neverAsks) throw new Error(`Refused: this needs approval (${question}), and the mode is dontAsk.`);
    const silentAgent = conversation.agents.find(({ neverAsks }) => neverAsks);
    if (silentAgent || !app.frontEnd.interactive) {
      const obstacle = silentAgent ? `the ${silentAgent.name} agent may not ask` : "nobody is there to ask";
      const remedy =
        level === INSIST
          ? "The user's rules call for a question, which --yes does not answer."
          : `The user can permit it with --yes${advice && ` or the allow rule ${advice}`}.`;
      throw new Error(`Refused: this needs the user's approval (${question}) and ${obstacle}. ${remedy}`);
    }
    const always = (level === ASK && listed(request.grants.map(({ description }) => description))) || undefined;
    let reason = "";
    const explain = (text: string): void => {
      reason = text;
    };
    const asked = { question, subject, always, asker: conversation.label || undefined, callId: call?.id, explain };
    const answer = await app.approve(asked, signal, () => judge() === undefined);
    signal.throwIfAborted();
    if (answer === "no" && reason !== "") throw new Error(`Refused: the user said no, and added: ${reason}`);
    if (answer === "no") throw new Error(`Refused: the user said no. ${NO_OTHER_WAY}; ask what they want.`);
    for (const grant of answer === "once" ? [] : request.grants) {
      const given = this.answers.add(grant);
      if (answer === "project") this.answers.keep(given);
    }
  }
}
