// Reads ~/.codeosx/config.json, and in each folder of the project .codeosx.json, .mcp.json and Claude Code's settings.

import { join } from "node:path";
import { ALLOW, ASK, DENY } from "../../config/core-settings.ts";
import type { JsoncDocument } from "../../config/jsonc.ts";
import type { Origin, Setting } from "../../config/settings.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { readSmallText } from "../../files/small-text.ts";
import type { App } from "../../loop/app.ts";
import type { Feature } from "../../loop/feature.ts";
import { untrusted } from "../../loop/trust.ts";
import { ruleSourceOf } from "../../permissions/rule-source.ts";
import { type Effect, parseRule, type Rule } from "../../permissions/rules.ts";
import { quoteWord } from "../../permissions/shell-words.ts";
import { findMismatch, isRecord } from "../../schema/validate.ts";
import { addHooks, describeHook } from "../hooks/declared.ts";
import { MCP_SERVERS } from "../mcp/settings.ts";
import { ClaudeSettings } from "./claude-code.ts";
import { readDocument } from "./document.ts";

/** What one folder's files say. */
class Values {
  readonly settings = new Map<Setting<unknown>, unknown>();
  readonly rules: Rule[] = [];

  /** Paths and commands start from `folder`. */
  constructor(readonly folder: string) {}
}

const RULE_LISTS: readonly Setting<unknown>[] = [ALLOW, ASK, DENY];

function readRules(app: App, document: JsoncDocument, effect: Effect, texts: string[], values: Values): void {
  const source = ruleSourceOf(app, values.folder);
  const origin = { file: document.file, list: effect };
  texts.forEach((text, i) => {
    try {
      values.rules.push({ ...parseRule(text, effect, source), origin });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      throw document.fault(`${effect}[${i}]`, `is wrong: ${error.message.slice(0, -1)}`);
    }
  });
}

/** With `only`, the file's other keys are passed over. */
function readValues(app: App, path: string, values: Values, only?: Setting<unknown>[]): Values {
  const document = readDocument(app.fs, path);
  if (document === undefined) return values;
  const members = document.value as Record<string, unknown>;
  const { known } = app.settings;
  for (const key of Object.keys(members)) {
    const setting = key === "mcpServers" ? MCP_SERVERS : known.find((each) => each.key === key);
    if (key === "$schema" || only?.every((wanted) => wanted !== setting)) continue;
    if (!setting) throw document.fault(key, `is not a setting; use ${known.map((each) => each.key).join(", ")}`);
    const value = members[key];
    const mismatch = findMismatch(setting.schema.json, value, key);
    if (mismatch) throw document.fault(mismatch.path, mismatch.problem);
    if (RULE_LISTS.includes(setting)) readRules(app, document, key as Effect, value as string[], values);
    const earlier = values.settings.get(setting);
    values.settings.set(setting, isRecord(earlier) && isRecord(value) ? { ...earlier, ...value } : value);
  }
  return values;
}

/** `value` is a setting's list or map of programs. */
export function guardPrograms({ gate }: App, value: unknown, folder: string): void {
  for (const entry of isRecord(value) ? Object.values(value) : Array.isArray(value) ? value : []) {
    if (!isRecord(entry)) continue;
    // A command is a line for the shell, or else one name that may hold blanks.
    const words = [entry.command, entry.args].flat().map((word) => quoteWord(`${word ?? ""}`));
    gate.files.guardProgramsIn(`${words.join(" ")}\n${entry.command ?? ""}`, folder);
  }
}

function apply(app: App, { settings, rules, folder }: Values, origin: Origin): void {
  app.gate.rules.rules.push(...rules.filter(({ effect }) => effect !== "allow" || settings.has(ALLOW)));
  for (const [setting, value] of settings) {
    if (RULE_LISTS.includes(setting)) continue;
    app.settings.set(setting, value, origin, setting.key, folder);
    if (setting.needsTrust) guardPrograms(app, value, folder);
  }
}

/** Someone who has put rules in such a file believes that they apply. */
function reportUnreadRules(app: App, folder: string): void {
  const { fs, home } = app;
  const names = ["opencode.json", "opencode.jsonc", ...(folder === home ? [] : [".codeosx/config.json"])];
  const hasRules = (path: string): boolean => /"(permission|deny|ask)"/.test(readSmallText(fs, path) ?? "");
  for (const path of names.map((name) => join(folder, name)).filter(hasRules)) {
    app.notice(`${path} is not read, so its rules do not apply. Put them in .codeosx.json.`);
  }
}

function readOwnFiles(app: App, folder: string): Values {
  reportUnreadRules(app, folder);
  const values = new Values(folder);
  try {
    readValues(app, join(folder, ".mcp.json"), values, [MCP_SERVERS]);
  } catch (error) {
    app.notice(`${messageOf(error)} Its servers were left out.`);
  }
  return readValues(app, join(folder, ".codeosx.json"), values);
}

function readRestrictions(app: App, folder: string): Values {
  return readValues(app, join(folder, ".codeosx.json"), new Values(folder), [ASK, DENY]);
}

/** Applies a folder's values and its settings for Claude Code. What widens permissions waits for trust. */
async function admit(app: App, values: Values, claude: ClaudeSettings, disablesHooks: boolean): Promise<void> {
  const { folder, settings } = values;
  const hooks = (claude.disablesHooks ?? disablesHooks) ? [] : claude.hooks;
  const guarded = app.settings.known.filter((setting) => setting.needsTrust && settings.has(setting));
  const listed = (key: string, rules: Rule[]): string =>
    rules.length > 0 ? `${key}, in .claude: ${JSON.stringify(rules.map(({ text }) => text))}` : "";
  // Each has a subject of its own, so that a change to one does not take the trust from the others.
  const ours = guarded.map((setting) => `${setting.key}: ${JSON.stringify(settings.get(setting))}`).join("\n");
  const allowed = listed("allow", claude.allowed);
  const folders = listed("additionalDirectories", claude.folders);
  const programs = hooks.length > 0 ? ["hooks, in .claude:", ...hooks.map(describeHook)].join("\n") : "";
  const subjects = [ours, allowed, folders, programs].filter((subject) => subject !== "");
  const refused = await untrusted(app, folder, subjects);
  if (refused.length > 0) {
    const keys = refused.flatMap((subject) =>
      subject === ours ? guarded.map(({ key }) => key) : [`${subject.split(",")[0]} in .claude`],
    );
    const owner = folder === app.workspace ? "This project" : folder;
    app.notice(
      `${owner} is not trusted, so these settings of it are ignored: ${keys.join(", ")}. --trust lets them apply.`,
    );
  }
  if (refused.includes(ours)) for (const setting of guarded) settings.delete(setting);
  apply(app, values, "project");
  const { rules } = app.gate.rules;
  rules.push(...claude.restrictions);
  if (!refused.includes(allowed)) rules.push(...claude.allowed);
  if (!refused.includes(folders)) rules.push(...claude.folders);
  if (!refused.includes(programs)) addHooks(app, hooks);
}

export const configFeature: Feature = {
  async start(app) {
    const { project, home } = app;
    apply(app, readValues(app, app.stateFolder.file("config.json"), new Values(app.workspace)), "user");
    const users = new ClaudeSettings(app, home);
    for (const folder of new Set([...project.folders, home])) {
      const values = project.folders.includes(folder) ? readOwnFiles(app, folder) : readRestrictions(app, folder);
      await admit(app, values, folder === home ? users : new ClaudeSettings(app, folder), users.disablesHooks === true);
    }
    for (const folder of project.outerFolders) {
      apply(app, readRestrictions(app, folder), "project");
      app.gate.rules.rules.push(...new ClaudeSettings(app, folder).restrictions);
    }
  },
};
