import { appendFileSync } from "node:fs";
import { encodeUtf8 } from "tsc2c:bytes";
import { PRIVATE_FILE } from "../config/state-folder.ts";
import { readSmallText } from "../files/small-text.ts";
import { hashOf } from "../text/hash.ts";
import type { App } from "./app.ts";

/**
 * Asks whether a folder's files may do what `subjects` spell out, and returns those that they may not. A yes is
 * remembered for that very text, so the question returns when a pull changes it. --trust holds for one run.
 */
export async function untrusted(app: App, folder: string, subjects: string[], signal?: AbortSignal): Promise<string[]> {
  if (app.options.trustsProject || subjects.length === 0) return [];
  const file = app.stateFolder.file("trusted");
  const entryOf = (subject: string): string => `${hashOf(encodeUtf8(subject))} ${JSON.stringify(folder)}\n`;
  const known = readSmallText(app.fs, file) ?? "";
  const unknown = subjects.filter((subject) => !known.includes(entryOf(subject)));
  if (unknown.length === 0) return [];
  const owner = folder === app.workspace ? "this project" : folder === app.home ? "your home folder" : folder;
  const question = `Trust ${owner}? Its files ask to run programs, widen permissions or choose where requests go:`;
  const answer = await app.approve({ question, subject: unknown.join("\n") }, signal ?? new AbortController().signal);
  if (answer === "no") return unknown;
  appendFileSync(file, unknown.map(entryOf).join(""), { mode: PRIVATE_FILE });
  return [];
}
