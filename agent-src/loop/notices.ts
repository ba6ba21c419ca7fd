import { appendFileSync } from "node:fs";
import { encodeUtf8 } from "tsc2c:bytes";
import { PRIVATE_FILE } from "../config/state-folder.ts";
import { readSmallText } from "../files/small-text.ts";
import { hashOf } from "../text/hash.ts";
import type { App } from "./app.ts";

/** For what is harmless and will not change: once a user at a terminal has been told, it is not said again. */
export function noticeOnce(app: App, text: string): void {
  const file = app.stateFolder.file("noticed");
  const entry = `${hashOf(encodeUtf8(app.project.root + text))}\n`;
  if (readSmallText(app.fs, file)?.includes(entry)) return;
  app.notice(text, "info");
  if (app.frontEnd.interactive) appendFileSync(file, entry, { mode: PRIVATE_FILE });
}
