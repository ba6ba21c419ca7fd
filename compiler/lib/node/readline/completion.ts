// What the Tab key does.

import { displayWidth } from "../../console/width.ts";
import { redraw, replacePart } from "./display.ts";
import type { LineReader } from "./lines.ts";

/** The candidates, and the end of the line that they would replace. */
type Completions = [string[], string];
export type Completer = (
  line: string,
  done?: (error: unknown, found: Completions) => void,
) => Completions | Promise<Completions>;

function commonStart(words: string[]): string {
  return words.reduce((common, word) => {
    let length = 0;
    while (length < common.length && common[length] === word[length]) length++;
    return common.slice(0, length);
  });
}

function list(reader: LineReader, words: string[]): void {
  const width = Math.max(...words.map((word) => displayWidth(word))) + 2;
  const perRow = Number.isFinite(reader.columns) ? Math.floor(reader.columns / width) || 1 : 1;
  let text = "";
  for (const [index, word] of words.entries())
    text += index % perRow === 0 ? `\r\n${word}` : " ".repeat(width - displayWidth(words[index - 1])) + word;
  reader._writeToOutput(`${text}\r\n\r\n`);
  redraw(reader);
}

function offer(reader: LineReader, [candidates, stem]: Completions, mayList: boolean): void {
  const words = candidates.filter((word) => word !== "");
  if (words.length === 0) return;
  const common = commonStart(words);
  const { cursor } = reader;
  if (!stem.startsWith(common)) {
    const kept = common.startsWith(stem) ? stem.length : 0;
    replacePart(reader, cursor - stem.length + kept, cursor, common.slice(kept));
  } else if (mayList) list(reader, words);
}

/** A second Tab in a row lists the candidates. */
export function complete(reader: LineReader, completer: Completer, isRepeated: boolean): void {
  const fail = (error: unknown): void => reader._writeToOutput(`Tab completion error: ${error}`);
  const accept = (found: Completions): void => offer(reader, found, isRepeated);
  const text = reader.line.slice(0, reader.cursor);
  if (completer.length === 2) completer(text, (error, found) => (error ? fail(error) : accept(found)));
  else {
    const found = completer(text);
    if (found instanceof Promise) found.then(accept, fail);
    else accept(found);
  }
}
