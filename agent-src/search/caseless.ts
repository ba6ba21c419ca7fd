/** Only the start of a longer text is looked for. */
export const MAX_NEEDLE = 255;

/** Looks for ASCII text in either letter case, by Horspool's method, which reads only a fraction of the bytes. */
export class CaselessText {
  private readonly length: number;
  private readonly lower: string;
  private readonly upper: string;
  /** For the byte under the needle's end, how far the needle can move on. */
  private readonly shifts = new Uint8Array(256);

  constructor(text: string) {
    const start = text.slice(0, MAX_NEEDLE);
    this.length = start.length;
    this.lower = start.toLowerCase();
    this.upper = start.toUpperCase();
    this.shifts.fill(this.length);
    for (let i = 0; i < this.length; i++) {
      this.shifts[this.lower.charCodeAt(i)] = this.length - 1 - i;
      this.shifts[this.upper.charCodeAt(i)] = this.length - 1 - i;
    }
  }

  /** The first place from `from` on, or -1. */
  findIn(bytes: Uint8Array, from: number): number {
    const { shifts, length, lower, upper } = this;
    for (let last = from + length - 1; last < bytes.length; ) {
      const shift = shifts[bytes[last]];
      last += shift;
      if (shift > 0) continue;
      const start = ++last - length;
      let i = 0;
      while (i < length && (bytes[start + i] === lower.charCodeAt(i) || bytes[start + i] === upper.charCodeAt(i))) i++;
      if (i === length) return start;
    }
    return -1;
  }
}
