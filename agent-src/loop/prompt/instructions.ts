import { join } from "node:path";
import { messageOf } from "../../errors.ts";
import { foldersUpFrom, isInside } from "../../files/paths.ts";
import { readSettingsText } from "../../files/small-text.ts";
import { DENY } from "../../permissions/rules.ts";
import type { App } from "../app.ts";

const NAMES = ["AGENTS.md", "CLAUDE.md"];
const MAX_BYTES = 256 * 1024;

function readOne(app: App, folder: string, name: string): string | undefined {
  const path = join(folder, name);
  const { files } = app.gate;
  try {
    if (app.fs.stat(path) === undefined) return undefined;
    const real = app.fs.realPath(path);
    // A cloned project could otherwise link its instructions to any private file.
    const isOwn = folder === app.stateFolder.path || real === path;
    if (!isOwn && !(isInside(real, folder) && files.isOrdinary(real))) throw new Error("it links to a file elsewhere");
    if (files.restriction("read", real, [], path) === DENY) throw new Error("a deny rule covers it");
    const text = readSettingsText(app.fs, real, MAX_BYTES).trim();
    return text === "" ? undefined : `Instructions from ${path}:\n\n${text}`;
  } catch (error) {
    app.notice(`${path} was not read: ${messageOf(error)}.`);
    return undefined;
  }
}

/** The user's own instructions, then those of each folder from the root down to the workspace. */
export function readInstructions(app: App): string[] {
  const sections: string[] = [];
  for (const folder of [app.stateFolder.path, ...foldersUpFrom(app.workspace).reverse()]) {
    const section = readOne(app, folder, NAMES[0]) ?? readOne(app, folder, NAMES[1]);
    if (section !== undefined) sections.push(section);
  }
  return sections;
}
