import { standardInput } from "tsc2c:io";
import { setRawMode } from "tsc2c:terminal";
import { terminalEncoding } from "../output.ts";
import { type Key, KeyDecoder } from "./keys.ts";

/** Longer than the gaps within a paste or an escape sequence, and shorter than those in typing. */
const PAUSE_MS = 30;

/** Reads the terminal in raw mode and hands over keys, a batch for each read. */
export class Keyboard {
  private readonly keys = new KeyDecoder();
  private isOpen = false;
  private reading: Promise<void> | undefined;

  /** `onEnd` is called if the terminal goes away. */
  constructor(
    private readonly onKeys: (keys: Key[]) => void,
    private readonly onEnd: () => void,
  ) {}

  open(): void {
    setRawMode(true);
    this.isOpen = true;
    this.reading = this.read();
  }

  async close(): Promise<void> {
    this.isOpen = false;
    standardInput().cancelRead();
    await this.reading;
    try {
      setRawMode(false);
    } catch {
      // A terminal that has gone needs no restoring.
    }
  }

  private async read(): Promise<void> {
    const decoder = new TextDecoder(terminalEncoding() === "macroman" ? "macintosh" : "utf-8");
    let pause: ReturnType<typeof setTimeout> | undefined;
    while (this.isOpen) {
      const bytes = await standardInput()
        .read()
        .catch(() => undefined);
      clearTimeout(pause);
      if (bytes === undefined) break;
      this.onKeys(this.keys.push(decoder.decode(bytes, { stream: true })));
      if (this.keys.awaitsPause) pause = setTimeout(() => this.onKeys(this.keys.pause()), PAUSE_MS);
    }
    if (this.isOpen) this.onEnd();
  }
}
