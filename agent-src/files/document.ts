// A file's text in a form that can be changed and written back with every other byte as it was.

import { concatBytes, decodeLatin1, encodeUtf8 } from "tsc2c:bytes";
import { isAscii, lineEndOf, withLineFeeds } from "../text/format.ts";
import { decodeExactly, type Encoding, encodeText, encodingNamed, hasUtf16Mark } from "./encoding.ts";

const MARK = "\ufeff";
const UTF8_MARK = new Uint8Array([0xef, 0xbb, 0xbf]);

export class Document {
  /** Without the byte order mark. */
  readonly text: string;
  /** The file is not valid UTF-8, so `text` has one character for each byte. */
  readonly isRaw: boolean;
  private readonly encoding: Encoding;
  private readonly hasMark: boolean;

  /** `encodingName` is the one that the call or a setting gave. */
  constructor(
    bytes: Uint8Array,
    private readonly encodingName: string | undefined,
  ) {
    this.encoding = encodingNamed(encodingName ?? "utf-8", bytes);
    const isUtf16 = this.encoding.startsWith("utf-16");
    if (!isUtf16 && hasUtf16Mark(bytes)) {
      throw new Error('The file starts with a UTF-16 byte order mark. Call again with encoding "utf-16".');
    }
    const decoded = decodeExactly(bytes, this.encoding);
    if (decoded === undefined && isUtf16)
      throw new Error(`The file is not valid ${this.encoding}. Check the encoding.`);
    const whole = decoded ?? decodeLatin1(bytes);
    const mark = decoded === undefined ? decodeLatin1(UTF8_MARK) : MARK;
    this.isRaw = decoded === undefined;
    // Plain "utf-16" can be read back only with a mark, so a new file gets one.
    this.hasMark = whole.startsWith(mark) || (bytes.length === 0 && /16$/.test(encodingName ?? ""));
    this.text = whole.startsWith(mark) ? whole.slice(mark.length) : whole;
  }

  /** Puts text from a call in the same form as `text`. Throws if it would mix encodings in the file. */
  adapt(given: string): string {
    const text = this.hasMark && given.startsWith(MARK) ? given.slice(1) : given;
    if (!this.isRaw || isAscii(text)) return text;
    if (this.encodingName !== undefined) return decodeLatin1(encodeUtf8(text));
    throw new Error(
      'The file is not valid UTF-8, so non-ASCII text or U+FFFD could corrupt it. Read it with its encoding (such as "macroman") and pass the same encoding here. Nothing was changed.',
    );
  }

  /** The bytes of the file with other text, which is in the form of `text`. */
  encode(text: string): Uint8Array {
    if (!this.isRaw) return encodeText(this.hasMark ? MARK + text : text, this.encoding);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return this.hasMark ? concatBytes([UTF8_MARK, bytes]) : bytes;
  }

  /** Whole new contents, given the file's line ends. */
  rewritten(content: string): string {
    const text = this.adapt(content);
    const lineEnd = lineEndOf(this.text);
    return lineEnd === "\n" || text.includes("\r") ? text : withLineFeeds(text).replaceAll("\n", lineEnd);
  }
}
