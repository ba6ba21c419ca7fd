import { concatBytes } from "tsc2c:bytes";
import { decodeExactly } from "../files/encoding.ts";

function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}

/** Keeps the start and the end of a stream of any length, in bounded memory. */
export class Capture {
  private head: Uint8Array[] = [];
  private headBytes = 0;
  private tail: Uint8Array[] = [];
  private tailBytes = 0;
  private dropped = 0;

  constructor(private readonly limit: number) {}

  /** Whether `take` would leave something out. */
  get isCut(): boolean {
    return this.dropped > 0 || this.headBytes + this.tailBytes > this.limit;
  }

  get isUtf8(): boolean {
    return decodeExactly(this.kept(), "utf-8") !== undefined;
  }

  add(bytes: Uint8Array): void {
    const count = Math.min(bytes.length, Math.floor(this.limit / 3) - this.headBytes);
    if (count > 0) this.head.push(bytes.subarray(0, count));
    this.headBytes += count;
    if (count === bytes.length) return;
    this.tail.push(bytes.subarray(count));
    this.tailBytes += bytes.length - count;
    while (this.tailBytes - this.tail[0].length >= this.limit - this.headBytes) {
      this.tailBytes -= this.tail[0].length;
      this.dropped += this.tail[0].length;
      this.tail.shift();
    }
  }

  /** Gives the text so far and forgets it. A cut falls between characters. */
  take(): string {
    const bytes = this.kept();
    let headEnd = this.headBytes;
    let tailStart = Math.max(headEnd, headEnd + bytes.length - this.limit);
    const dropped = this.dropped;
    this.head = [];
    this.tail = [];
    this.headBytes = 0;
    this.tailBytes = 0;
    this.dropped = 0;
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    if (dropped === 0 && tailStart === headEnd) return decoder.decode(bytes);
    for (let i = 0; i < 3 && headEnd > 0 && isContinuation(bytes[headEnd - 1]); i++) headEnd--;
    if (headEnd > 0 && bytes[headEnd - 1] >= 0xc0) headEnd--;
    for (let i = 0; i < 3 && tailStart < bytes.length && isContinuation(bytes[tailStart]); i++) tailStart++;
    const note = `\n[... ${dropped + tailStart - headEnd} bytes cut ...]\n`;
    return decoder.decode(bytes.subarray(0, headEnd)) + note + decoder.decode(bytes.subarray(tailStart));
  }

  private kept(): Uint8Array {
    return concatBytes([...this.head, ...this.tail]);
  }
}
