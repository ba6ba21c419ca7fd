// The Markdown files that define skills, commands and agents, in .codeosx/ and .claude/ of the project and the home.

import { basename, dirname, join } from "node:path";
import { messageOf } from "../errors.ts";
import { isInside } from "../files/paths.ts";
import { readSettingsText } from "../files/small-text.ts";
import type { App } from "../loop/app.ts";
import { oneLine } from "../text/format.ts";
import { parseJson } from "../text/json.ts";

export type Kind = "skills" | "commands" | "agents";

export interface Definition {
  name: string;
  description: string;
  path: string;
  isUsers: boolean;
  /** The front matter. The lines of a list or of a nested map are joined with spaces. */
  fields: Map<string, string>;
  body: string;
}

const MAX_BYTES = 256 * 1024;
const MAX_DEPTH = 3;
const MAX_DESCRIPTION = 1024;

const found = new Map<Kind, Definition[]>();

function unquoted(value: string): string {
  const text = value.trim();
  if (/^'.*'$/.test(text)) return text.slice(1, -1).replaceAll("''", "'");
  return /^".*"$/.test(text) ? String(parseJson(text) ?? text.slice(1, -1)) : text.replace(/^[|>][+-]?( |$)/, "");
}

/** Reads as much of YAML as front matter uses: keys at the margin, whose values may go on in later lines. */
function parseFields(header: string): Map<string, string> {
  const fields = new Map<string, string>();
  let key = "";
  for (const line of header.split("\n")) {
    const opening = /^([\w-]+) *:/.exec(line);
    if (opening) key = opening[1];
    if (line.startsWith("#")) continue;
    fields.set(key, opening ? line.slice(opening[0].length).trim() : `${fields.get(key) ?? ""} ${line.trim()}`);
  }
  for (const [name, value] of fields) fields.set(name, unquoted(value));
  return fields;
}

/** A cloned project could otherwise link one of its files to any private file. */
export function readOwnText(app: App, path: string, isUsers: boolean): string {
  const real = app.fs.realPath(path);
  if (!isUsers && !(isInside(real, app.workspace) && app.gate.isOrdinary(real))) {
    throw new Error("it is denied, or links to a file outside the project");
  }
  return readSettingsText(app.fs, real, MAX_BYTES);
}

function read(app: App, kind: Kind, path: string, name: string, isUsers: boolean): Definition {
  const text = readOwnText(app, path, isUsers);
  const header = /^\s*--- *\n([\s\S]*?)^--- *$/my.exec(text);
  if (header === null && /^\s*--- *\n/.test(text)) throw new Error("its front matter has no closing ---");
  const fields = parseFields(header?.[1] ?? "");
  const body = text.slice(header?.[0].length ?? 0).trim();
  if (body === "") throw new Error("it has no text");
  const description = oneLine(fields.get("description") || body.split("\n")[0].replace(/^#+/, ""), MAX_DESCRIPTION);
  const chosen = (kind !== "commands" && fields.get("name")) || name;
  return { name: chosen.replace(/[^\w:-]+/g, "-"), description, path, isUsers, fields, body };
}

function collect(app: App, kind: Kind, folder: string, prefix: string, isUsers: boolean, into: Definition[]): void {
  if (app.fs.stat(folder)?.kind !== "directory" || prefix.split(":").length > MAX_DEPTH) return;
  const names = app.fs.list(folder).map((entry) => entry.name);
  // Names with a dot first include the ._ files that macOS leaves on foreign disks.
  for (const entry of names.filter((name) => name[0] !== ".").sort()) {
    const path = kind === "skills" ? join(folder, entry, "SKILL.md") : join(folder, entry);
    try {
      if (path.endsWith(".md") && app.fs.stat(path) !== undefined) {
        const name = kind === "skills" ? basename(dirname(path)) : prefix + entry.slice(0, -".md".length);
        const definition = read(app, kind, path, name, isUsers);
        if (!into.some((earlier) => earlier.name === definition.name)) into.push(definition);
      } else if (kind !== "skills") {
        collect(app, kind, path, `${prefix}${entry}:`, isUsers, into);
      }
    } catch (error) {
      app.notice(`${path} was not read: ${messageOf(error)}.`);
    }
  }
}

/** Read once, when first needed. Of two with one name, the project's counts, and then the one in .codeosx. */
export function definitionsOf(app: App, kind: Kind): Definition[] {
  let definitions = found.get(kind);
  if (definitions === undefined) {
    definitions = [];
    found.set(kind, definitions);
    for (const root of new Set([app.workspace, app.home])) {
      for (const name of [".codeosx", ".claude"]) {
        const folder = join(root, name, kind);
        try {
          collect(app, kind, folder, "", root === app.home, definitions);
        } catch (error) {
          app.notice(`${folder} was not read: ${messageOf(error)}.`);
        }
      }
    }
  }
  return definitions;
}
