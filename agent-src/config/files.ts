// Reads ~/.codeosx/config.json, and the project's .codeosx.json and .mcp.json.

import { join } from "node:path";
import { codeOf, messageOf, UsageError } from "../errors.ts";
import { readSettingsText } from "../files/small-text.ts";
import type { App } from "../loop/app.ts";
import type { Feature } from "../loop/feature.ts";
import { MCP_SERVERS } from "../mcp/settings.ts";
import { parseRule } from "../permissions/rules.ts";
import { findMismatch, isRecord } from "../schema/validate.ts";
import { ALLOW, DENY } from "./core-settings.ts";
import { JsoncDocument } from "./jsonc.ts";
import type { Setting } from "./settings.ts";
import { confirmTrust } from "./trust.ts";

type Values = Map<Setting<unknown>, unknown>;

function readDocument(app: App, path: string): JsoncDocument | undefined {
  let text: string;
  try {
    text = app.fs.stat(path) ? readSettingsText(app.fs, path) : "";
  } catch (error) {
    const message = `${path} cannot be read: ${messageOf(error)}.`;
    // A failing disk is not a fault in the settings, and so has another exit status.
    throw codeOf(error) === undefined ? new UsageError(message) : new Error(message);
  }
  return text.trim() === "" ? undefined : new JsoncDocument(path, text);
}

function checkRules(document: JsoncDocument, key: string, rules: string[]): void {
  for (let i = 0; i < rules.length; i++) {
    try {
      parseRule(rules[i], (path: string): string => path);
    } catch (error) {
      throw document.fault(`${key}[${i}]`, `is wrong: ${messageOf(error).slice(0, -1)}`);
    }
  }
}

/** With `only`, the file belongs to other programs too, and its other keys are passed over. */
function readValues(app: App, path: string, values: Values, only?: Setting<unknown>): void {
  const document = readDocument(app, path);
  if (document === undefined) return;
  const members = document.value;
  if (!isRecord(members)) throw document.fault("", "must be an object");
  const { known } = app.settings;
  for (const key of Object.keys(members)) {
    const setting = key === "mcpServers" ? MCP_SERVERS : known.find((each) => each.key === key);
    if (key === "$schema" || (only !== undefined && setting !== only)) continue;
    if (!setting) throw document.fault(key, `is not a setting; use ${known.map((each) => each.key).join(", ")}`);
    const value = members[key];
    const mismatch = findMismatch(setting.schema.json, value, key);
    if (mismatch) throw document.fault(mismatch.path, mismatch.problem);
    if (setting === ALLOW || setting === DENY) checkRules(document, key, value as string[]);
    const earlier = values.get(setting);
    values.set(setting, isRecord(earlier) && isRecord(value) ? { ...earlier, ...value } : value);
  }
}

async function readProject(app: App): Promise<void> {
  const values: Values = new Map();
  try {
    readValues(app, join(app.workspace, ".mcp.json"), values, MCP_SERVERS);
  } catch (error) {
    app.notice(`${messageOf(error)} Its servers were left out.`);
  }
  readValues(app, join(app.workspace, ".codeosx.json"), values);
  const guarded = app.settings.known.filter((setting) => setting.needsTrust && values.has(setting));
  const subject = guarded.map((setting) => `${setting.key}: ${JSON.stringify(values.get(setting))}`).join("\n");
  if (subject !== "" && !(await confirmTrust(app, subject, new AbortController().signal))) {
    const keys = guarded.map((setting) => setting.key).join(", ");
    app.notice(`This project is not trusted, so these settings of it are ignored: ${keys}. --trust lets them apply.`);
    for (const setting of guarded) values.delete(setting);
  }
  values.forEach((value, setting) => void app.settings.set(setting, value, "project", setting.key));
}

export const configFeature: Feature = {
  start(app) {
    const values: Values = new Map();
    readValues(app, app.stateFolder.file("config.json"), values);
    values.forEach((value, setting) => void app.settings.set(setting, value, "user", setting.key));
    return readProject(app);
  },
};
