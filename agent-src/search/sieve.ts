import { decodeLatin1, encodeUtf8, findByte, findBytes } from "tsc2c:bytes";
import { hasUtf16Mark } from "../files/encoding.ts";
import type { FileReader } from "../files/file-system.ts";
import { CaselessText, MAX_NEEDLE } from "./caseless.ts";
import type { LinePattern } from "./pattern.ts";

const SCAN_BYTES = 32 * 1024;
/** How far into a file a NUL is looked for. For a small file, a longer look would cost more than it could save. */
const SNIFFED_BYTES = 1024;
const SNIFFED_IF_SMALL = 128;
/** A larger file is read by lines even without a known hit, since only that loop can be interrupted. */
const MAX_SCANS = 128;
/** For the same reason, these bound the work that is spent here on the lines of one file. */
const MAX_TRIED_LINES = 16;
const MAX_TRIED_LENGTH = 1000;
const MAX_BACKTRACKS = 10_000;

const LINE_FEED = 10;
const RETURN = 13;

interface Needle {
  /** The first place from `from` on, or -1. */
  findIn(bytes: Uint8Array, from: number): number;
}

class ExactText implements Needle {
  private readonly bytes: Uint8Array;

  constructor(text: string) {
    this.bytes = encodeUtf8(text.slice(0, MAX_NEEDLE));
  }

  findIn(bytes: Uint8Array, from: number): number {
    return findBytes(bytes, this.bytes, from);
  }
}

let scanBuffer: Uint8Array | undefined;

/** Going from `at` by `step`, the first line break, or the place just outside the bytes. -2 unless the way is ASCII. */
function edgeOfLine(bytes: Uint8Array, at: number, step: number): number {
  for (let i = at; Math.abs(i - at) < MAX_TRIED_LENGTH; i += step) {
    if (i < 0 || i === bytes.length || bytes[i] === LINE_FEED || bytes[i] === RETURN) return i;
    if (bytes[i] > 0x7f) break;
  }
  return -2;
}

/** Rules out most files from their bytes, without decoding them. A file without a mark must agree with ASCII. */
export class Sieve {
  /** A file can match only if it holds one of these. */
  private readonly needles: Needle[];
  /** Whether the last file was ruled out for a NUL near its start. */
  isBinary = false;
  private triedLines = 0;

  constructor(private readonly pattern: LinePattern) {
    this.needles = pattern.texts.map((text) => (pattern.isCaseless ? new CaselessText(text) : new ExactText(text)));
  }

  mayMatch(file: FileReader): boolean {
    scanBuffer ??= new Uint8Array(SCAN_BYTES);
    this.triedLines = 0;
    this.isBinary = false;
    for (let kept = 0, scans = 0; scans < MAX_SCANS; scans++) {
      const count = file.read(scanBuffer, kept);
      if (count === 0) return false;
      const bytes = scanBuffer.subarray(0, kept + count);
      if (scans === 0) {
        if (hasUtf16Mark(bytes)) return true;
        this.isBinary = findByte(bytes.subarray(0, count === SCAN_BYTES ? SNIFFED_BYTES : SNIFFED_IF_SMALL), 0, 0) >= 0;
        if (this.isBinary) return false;
      }
      for (const needle of this.needles) if (this.mayMatchAround(needle, bytes, scans === 0)) return true;
      // A needle may lie across two reads.
      kept = Math.min(MAX_NEEDLE, bytes.length);
      scanBuffer.copyWithin(0, bytes.length - kept, bytes.length);
    }
    return true;
  }

  /** False only if each line that holds the needle is here whole, is ASCII and does not match. */
  private mayMatchAround(needle: Needle, bytes: Uint8Array, startsFile: boolean): boolean {
    for (let at = needle.findIn(bytes, 0); at >= 0; ) {
      const before = edgeOfLine(bytes, at, -1);
      const end = edgeOfLine(bytes, at, 1);
      const isWhole = before >= (startsFile ? -1 : 0) && end > at && end < bytes.length;
      if (!isWhole || ++this.triedLines > MAX_TRIED_LINES) return true;
      if (this.pattern.search(decodeLatin1(bytes.subarray(before + 1, end)), MAX_BACKTRACKS) !== -1) return true;
      at = needle.findIn(bytes, end);
    }
    return false;
  }
}
