// Shows the prompt and the line that is being edited, and keeps the terminal's cursor in its place.

import { displayWidth } from "../../console/width.ts";
import { stripVTControlCharacters } from "../util/styles.ts";
import { clearScreenDown, cursorTo, moveCursor } from "./cursor.ts";
import type { LineReader } from "./lines.ts";

const TAB_SIZE = 8;

export interface Position {
  cols: number;
  rows: number;
}

/** Where the cursor is after a text, from where that began. */
export function positionAfter(text: string, columns: number): Position {
  let rows = 0;
  let offset = 0;
  for (const character of stripVTControlCharacters(text)) {
    if (character === "\n") {
      rows += Math.ceil(offset / columns) || 1;
      offset = 0;
    } else if (character === "\t") offset += TAB_SIZE - (offset % TAB_SIZE);
    else {
      const width = displayWidth(character);
      // A wide character does not fit in the last column.
      offset += width === 2 && (offset + 1) % columns === 0 ? 3 : width;
    }
  }
  return { cols: offset % columns, rows: rows + Math.floor(offset / columns) };
}

export function redraw(reader: LineReader): void {
  const { output } = reader;
  const text = reader.getPrompt() + reader.line;
  const end = positionAfter(text, reader.columns);
  const { cols, rows } = reader.getCursorPos();
  moveCursor(output, 0, -reader.prevRows);
  cursorTo(output, 0);
  clearScreenDown(output);
  reader._writeToOutput(text);
  // A terminal starts a new row only when something is written there.
  if (end.cols === 0) reader._writeToOutput(" ");
  cursorTo(output, cols);
  moveCursor(output, 0, rows - end.rows);
  reader.prevRows = rows;
}

export function placeCursor(reader: LineReader, index: number): void {
  const before = reader.getCursorPos();
  reader.cursor = Math.max(0, Math.min(index, reader.line.length));
  const after = reader.getCursorPos();
  if (after.rows === before.rows) moveCursor(reader.output, after.cols - before.cols, 0);
  else redraw(reader);
}

/** Puts a text in place of part of the line, and the cursor after it. */
export function replacePart(reader: LineReader, start: number, end: number, text: string): void {
  const { line, cursor } = reader;
  if (start >= end && text === "") return;
  const { rows } = reader.getCursorPos();
  reader.line = line.slice(0, start) + text + line.slice(end);
  reader.cursor = start + text.length;
  if (start === line.length && cursor === start && reader.getCursorPos().rows === rows) reader._writeToOutput(text);
  else redraw(reader);
}
