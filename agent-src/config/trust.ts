import { appendFileSync } from "node:fs";
import { encodeUtf8 } from "tsc2c:bytes";
import { hashOf } from "../files/seen.ts";
import { readSmallText } from "../files/small-text.ts";
import type { App } from "../loop/app.ts";
import { PRIVATE_FILE } from "./state-folder.ts";

/**
 * Whether the user lets this project do what `subject` spells out. A yes is remembered for that very text, so the
 * question returns when a pull changes it. --trust holds for one run.
 */
export async function confirmTrust(app: App, subject: string, signal: AbortSignal): Promise<boolean> {
  if (app.options.trustsProject) return true;
  const file = app.stateFolder.file("trusted");
  const entry = `${hashOf(encodeUtf8(subject))} ${JSON.stringify(app.workspace)}\n`;
  if (readSmallText(app.fs, file)?.includes(entry)) return true;
  const question = "Trust this project? Its files ask to run programs, widen permissions or choose where requests go:";
  if ((await app.approve({ question, subject }, signal)) === "no") return false;
  appendFileSync(file, entry, { mode: PRIVATE_FILE });
  return true;
}
