// Text from a model, a file or a command must not be able to drive the terminal. Safety rests on dropping every
// control character; recognising whole sequences only keeps their printable remains ("[31m") off the screen.

const MAX_SEQUENCE = 512;

/** C0 and C1 controls other than tab and newline, and the characters that reorder text. */
function isControl(unit: number): boolean {
  if (unit < 0x7f) return unit < 0x20 && unit !== 0x09 && unit !== 0x0a;
  return unit < 0xa0 || (unit >= 0x202a && unit <= 0x202e) || (unit >= 0x2066 && unit <= 0x2069);
}

/** The index after the escape sequence that starts at `start`. */
export function sequenceEnd(text: string, start: number): number {
  const kind = text.charAt(start + 1);
  const limit = Math.min(text.length, start + MAX_SEQUENCE);
  if (kind !== "" && "]PX^_".includes(kind)) {
    for (let i = start + 2; i < limit && text[i] !== "\n"; i++) {
      if (text[i] === "\x07" || text[i] === "\x9c") return i + 1;
      if (text[i] === "\x1b") return i;
    }
    return start + 2;
  }
  const lastIntermediate = kind === "[" ? 0x3f : 0x2f;
  let end = start + (kind === "[" ? 2 : 1);
  while (end < limit && text.charCodeAt(end) >= 0x20 && text.charCodeAt(end) <= lastIntermediate) end++;
  return end < limit && text.charCodeAt(end) >= 0x20 && text.charCodeAt(end) < 0x7f ? end + 1 : end;
}

/** Removes escape sequences and control characters, and turns CR and CRLF into LF. */
export function sanitize(text: string): string {
  let clean = "";
  let kept = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (!isControl(unit)) continue;
    clean += text.slice(kept, i);
    if (unit === 0x0d && text[i + 1] !== "\n") clean += "\n";
    kept = unit === 0x1b ? sequenceEnd(text, i) : i + 1;
    i = kept - 1;
  }
  return kept === 0 ? text : clean + text.slice(kept);
}

const UNFINISHED_SEQUENCE = /\x1b(\[[ -?]*|[ -/]*|[\]PX^_][^\x07\x9c\x1b\n]*)$/;

/** Sanitises a stream, in which a sequence or a CRLF may be split between two pieces. CR is dropped. */
export class StreamSanitizer {
  private held = "";

  push(piece: string): string {
    const text = this.held + piece.replaceAll("\r", "");
    this.held = text.includes("\x1b") ? (UNFINISHED_SEQUENCE.exec(text.slice(-MAX_SEQUENCE))?.[0] ?? "") : "";
    return sanitize(text.slice(0, text.length - this.held.length));
  }
}

/** Spells control characters out, for text that the user must see in full, such as a command to approve. */
export function reveal(text: string): string {
  let shown = "";
  let kept = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (!isControl(unit)) continue;
    shown += text.slice(kept, i);
    shown += unit < 0x80 ? `^${String.fromCharCode(unit ^ 0x40)}` : `<U+${unit.toString(16).toUpperCase()}>`;
    kept = i + 1;
  }
  return shown + text.slice(kept);
}
