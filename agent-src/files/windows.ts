// Text that is looked at a part at a time, since a large file and its copies would not fit a small machine's memory.

import { characterBoundary } from "../text/format.ts";

/** Gives the same pieces each time. None ends inside a character. */
export type PiecedText = () => Iterable<string>;

export interface Window {
  text: string;
  /** Where it starts in the whole. */
  offset: number;
  /** The rest of `text` is the start of the next window. */
  ownLength: number;
}

/** Where the last `count` characters that are not white space start, or 0. */
function startOfLast(text: string, count: number): number {
  let at = text.length;
  for (let left = count; left > 0 && at > 0; ) {
    at = characterBoundary(text, at - 1);
    if (text[at].trim() !== "") left--;
  }
  return at;
}

/** Each window shares `overlap` characters with the next, besides white space. None starts within white space. */
export function* windowsOf(whole: PiecedText, overlap: number): Generator<Window> {
  let text = "";
  let offset = 0;
  let carried = 0;
  for (const piece of whole()) {
    // Waiting until the text has doubled keeps the time linear, however long the overlap is.
    if (text.length > 2 * carried) {
      const ownLength = startOfLast(text, overlap);
      yield { text, offset, ownLength };
      offset += ownLength;
      text = text.slice(ownLength);
      carried = text.length;
    }
    text += piece;
  }
  yield { text, offset, ownLength: text.length };
}
