// Nothing guesses an encoding: text is UTF-8 unless its byte order mark, a call or a setting names another.

export type Encoding = "utf-8" | "utf-16be" | "utf-16le" | "macintosh" | "windows-1252";

export function hasUtf16Mark(bytes: Uint8Array): boolean {
  return bytes.length >= 2 && bytes[0] + bytes[1] === 0xff + 0xfe;
}

/** The encoding that a byte order mark names. That of UTF-32 starts like UTF-16's, and names none that we have. */
export function markedEncoding(start: Uint8Array): Encoding | undefined {
  if (start.length >= 3 && start[0] === 0xef && start[1] === 0xbb && start[2] === 0xbf) return "utf-8";
  if (!hasUtf16Mark(start) || (start.length >= 4 && start[2] + start[3] === 0)) return undefined;
  return start[0] === 0xff ? "utf-16le" : "utf-16be";
}

/** Of a file that begins with `start`. Its mark wins over `name`, which may be meant for a whole folder. */
export function encodingOf(start: Uint8Array, name = "utf-8"): Encoding {
  const named = encodingNamed(name);
  return markedEncoding(start) ?? named;
}

function encodingNamed(name: string): Encoding {
  switch (name.toLowerCase().replace(/[-_ ]/g, "")) {
    case "utf8":
    case "ascii":
      return "utf-8";
    case "utf16":
    case "utf16be":
      return "utf-16be";
    case "utf16le":
      return "utf-16le";
    case "macroman":
    case "macosroman":
    case "xmacroman":
    case "macintosh":
    case "mac":
      return "macintosh";
    case "latin1":
    case "iso88591":
    case "windows1252":
    case "cp1252":
      return "windows-1252";
    default:
      throw new Error(`Unknown encoding "${name}". Use utf-8, macroman, utf-16, utf-16be, utf-16le or latin1.`);
  }
}

/** The text, with any byte order mark. Undefined if the bytes are not valid, so that encoding it would not give them back. */
export function decodeExactly(bytes: Uint8Array, encoding: Encoding): string | undefined {
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Throws if the encoding lacks one of the characters. */
export function encodeText(text: string, encoding: Encoding): Uint8Array {
  if (encoding === "utf-8") return new TextEncoder().encode(text);
  if (encoding === "utf-16be" || encoding === "utf-16le") return encodeUtf16(text, encoding === "utf-16be" ? 0 : 1);
  const upperHalf = upperHalfOf(encoding);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    const index = unit < 0x80 ? 0 : upperHalf.indexOf(text[i]);
    if (index < 0) {
      const character = String.fromCodePoint(text.codePointAt(i) ?? unit);
      throw new Error(`${encoding} has no character "${character}". Write it another way. Nothing was changed.`);
    }
    bytes[i] = unit < 0x80 ? unit : 0x80 + index;
  }
  return bytes;
}

/** The characters of the bytes 80 to FF in a single-byte encoding. */
export function upperHalfOf(encoding: Encoding): string {
  const bytes = new Uint8Array(0x80);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 0x80 + i;
  return new TextDecoder(encoding).decode(bytes);
}

function encodeUtf16(text: string, highByte: number): Uint8Array {
  const bytes = new Uint8Array(text.length * 2);
  for (let i = 0; i < text.length; i++) {
    bytes[2 * i + highByte] = text.charCodeAt(i) >> 8;
    bytes[2 * i + 1 - highByte] = text.charCodeAt(i) & 0xff;
  }
  return bytes;
}
