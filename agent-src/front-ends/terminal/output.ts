// All text for the user leaves through here, in the terminal's encoding. A pipe always gets UTF-8.

import { isTerminal } from "tsc2c:terminal";
import type { TerminalEncoding } from "../../config/core-settings.ts";
import { encodeText } from "../../files/encoding.ts";
import { characterBoundary } from "../../text/format.ts";
import { chooseCharset, reduceToEncoding } from "./text/charset.ts";
import { setAppearance } from "./text/style.ts";

/** A long text is never held whole as bytes too. */
const PIECE_LENGTH = 64 * 1024;

let encoding: TerminalEncoding = "utf-8";

export function terminalEncoding(): TerminalEncoding {
  return encoding;
}

export function setUpOutput(setting: TerminalEncoding | undefined): void {
  const { LC_ALL, LC_CTYPE, LANG, NO_COLOR, TERM } = process.env;
  const charset = chooseCharset(setting, isTerminal(1) ? LC_ALL || LC_CTYPE || LANG || "" : "");
  encoding = charset.encoding;
  setAppearance(charset, isTerminal(1) && !NO_COLOR && TERM !== "dumb");
}

export function encoded(text: string): Uint8Array {
  return encodeText(reduceToEncoding(text, encoding), encoding === "macroman" ? "macintosh" : "utf-8");
}

export function writeOutput(text: string): void {
  for (let start = 0; start < text.length; ) {
    const end = characterBoundary(text, start + PIECE_LENGTH);
    process.stdout.write(encoded(text.slice(start, end)));
    start = end;
  }
}

export function writeError(text: string): void {
  process.stderr.write(encoded(text));
}
