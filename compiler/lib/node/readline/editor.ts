// What each key does to the line that is being edited on a terminal.

import { suspend } from "../../system/terminal.ts";
import { complete } from "./completion.ts";
import { clearScreenDown, cursorTo } from "./cursor.ts";
import { placeCursor, redraw, replacePart } from "./display.ts";
import type { Key } from "./keys.ts";
import type { LineOptions, LineReader } from "./lines.ts";

const DEFAULT_HISTORY_SIZE = 30;

/** The Emacs keys that mean the same as a key of their own. */
const SYNONYMS: Record<string, string | undefined> = {
  "^a": "home",
  "^e": "end",
  "^b": "left",
  "^f": "right",
  "^p": "up",
  "^n": "down",
  "^h": "backspace",
  "^w": "M-backspace",
  "^backspace": "M-backspace",
  "^delete": "M-d",
  "M-delete": "M-d",
  "^left": "M-b",
  "^right": "M-f",
};

/** 0 for a space, 1 for part of a word, and 2 for punctuation. */
function kindOf(character: string): number {
  return /\s/.test(character) ? 0 : /\w/.test(character) ? 1 : 2;
}

function wordBefore(line: string, from: number): number {
  let at = from;
  while (at > 0 && kindOf(line[at - 1]) === 0) at--;
  const kind = kindOf(line[at - 1] ?? " ");
  while (at > 0 && kindOf(line[at - 1]) === kind) at--;
  return at;
}

function wordAfter(line: string, from: number): number {
  let at = from;
  const kind = kindOf(line[at] ?? " ");
  while (at < line.length && kindOf(line[at]) === kind) at++;
  while (at < line.length && kindOf(line[at]) === 0) at++;
  return at;
}

export class LineEditor {
  private readonly reader: LineReader;
  private readonly options: LineOptions;
  private previousKey: string | undefined;
  /** Which entry of the history is shown, and the start that the entries are searched for. */
  private recalled = -1;
  private sought: string | undefined;
  private killed = "";

  constructor(reader: LineReader, options: LineOptions) {
    this.reader = reader;
    this.options = options;
  }

  press(text: string | null | undefined, { name, ctrl, meta }: Key): void {
    const written = ctrl ? `^${name}` : meta && name !== "escape" ? `M-${name}` : name;
    const key = SYNONYMS[`${written}`] ?? written;
    const { previousKey } = this;
    this.previousKey = key;
    this.sought =
      written === "up" || written === "down"
        ? (this.sought ?? this.reader.line.slice(0, this.reader.cursor))
        : undefined;
    const { completer } = this.options;
    if (key === "return" || key === "enter") {
      if (key === "return" || previousKey !== "return") this.enter();
    } else if (key === "tab" && completer !== undefined) complete(this.reader, completer, previousKey === "tab");
    else if (!this.edit(key) && !this.control(key) && !ctrl && !meta && text) this.type(text);
  }

  /** Returns whether the key is one that moves or deletes. */
  private edit(key: string | undefined): boolean {
    const { reader } = this;
    const { line, cursor } = reader;
    const left = Math.max(cursor - ((line.codePointAt(cursor - 2) ?? 0) > 0xffff ? 2 : 1), 0);
    const right = Math.min(cursor + ((line.codePointAt(cursor) ?? 0) > 0xffff ? 2 : 1), line.length);
    if (key === "left") placeCursor(reader, left);
    else if (key === "right") placeCursor(reader, right);
    else if (key === "home") placeCursor(reader, 0);
    else if (key === "end") placeCursor(reader, line.length);
    else if (key === "M-b") placeCursor(reader, wordBefore(line, cursor));
    else if (key === "M-f") placeCursor(reader, wordAfter(line, cursor));
    else if (key === "backspace") replacePart(reader, left, cursor, "");
    else if (key === "delete" || (key === "^d" && line !== "")) replacePart(reader, cursor, right, "");
    else if (key === "M-backspace") replacePart(reader, wordBefore(line, cursor), cursor, "");
    else if (key === "M-d") replacePart(reader, cursor, wordAfter(line, cursor), "");
    else if (key === "^u") this.kill(0, cursor);
    else if (key === "^k") this.kill(cursor, line.length);
    else if (key === "^y") replacePart(reader, cursor, cursor, this.killed);
    else if (key === "up" || key === "down") this.recall(key === "up" ? 1 : -1);
    else return false;
    return true;
  }

  /** Returns whether the key is one that acts on the terminal or the program. */
  private control(key: string | undefined): boolean {
    const { reader } = this;
    if (key === "^d" || (key === "^c" && !reader.emit("SIGINT"))) reader.close();
    else if (key === "^z" && !reader.emit("SIGTSTP")) {
      suspend();
      reader.emit("SIGCONT");
      redraw(reader);
    } else if (key === "^l") {
      cursorTo(reader.output, 0, 0);
      clearScreenDown(reader.output);
      redraw(reader);
    } else return key === "escape";
    return true;
  }

  private kill(start: number, end: number): void {
    if (start < end) this.killed = this.reader.line.slice(start, end);
    replacePart(this.reader, start, end, "");
  }

  private type(text: string): void {
    const { reader } = this;
    for (const [index, part] of text.split(/\r\n?|\n/).entries()) {
      if (index > 0) this.enter();
      replacePart(reader, reader.cursor, reader.cursor, part);
    }
  }

  private enter(): void {
    const { reader } = this;
    const { line, history } = reader;
    const { historySize = DEFAULT_HISTORY_SIZE, removeHistoryDuplicates } = this.options;
    this.recalled = -1;
    if (line.trim() !== "" && historySize > 0) {
      const earlier = removeHistoryDuplicates || history[0] === line ? history.indexOf(line) : -1;
      if (earlier >= 0) history.splice(earlier, 1);
      if (history.unshift(line) > historySize) history.pop();
      reader.emit("history", history);
    }
    reader.clearLine();
    reader.deliver(line);
  }

  /** Past either end of the history comes what had been typed. */
  private recall(direction: number): void {
    const { reader, sought = "" } = this;
    const { history, line } = reader;
    let index = this.recalled + direction;
    if (index < -1 || index > history.length || history.length === 0) return;
    while (index >= 0 && index < history.length && (!history[index].startsWith(sought) || history[index] === line))
      index += direction;
    this.recalled = index;
    reader.line = history[index] ?? sought;
    reader.cursor = reader.line.length;
    redraw(reader);
  }
}
