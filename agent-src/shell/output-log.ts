import { closeSync, openSync, writeFileSync } from "node:fs";
import { concatBytes, encodeUtf8 } from "tsc2c:bytes";
import { PRIVATE_FILE } from "../config/state-folder.ts";
import { messageOf } from "../errors.ts";
import { characterBoundary, formatBytes } from "../text/format.ts";
import { redact, secrets } from "../text/redact.ts";
import { sanitize } from "../text/sanitize.ts";
import { Capture } from "./capture.ts";
import { newOutputPath, type OutputPlaces } from "./output-folder.ts";

/** So much is written as it comes. Of the rest, only both ends are, once the command has ended. */
const WHOLE_BYTES = 8 * 1024 * 1024;
const REST_BYTES = 768 * 1024;
const RECENT_BYTES = 2048;
/** Longer than any key. */
const MAX_HELD = 1024;

/** Turns a stream into clean text. It holds back the unfinished line, in which a key may have only begun. */
class LineCleaner {
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  private held = "";

  push(bytes: Uint8Array): string {
    const text = this.held + this.decoder.decode(bytes, { stream: true });
    let end = text.lastIndexOf("\n") + 1;
    if (text.length - end > 2 * MAX_HELD) {
      end = characterBoundary(text, text.length - MAX_HELD);
      for (const key of secrets()) {
        const start = text.indexOf(key, end - key.length + 1);
        if (start >= 0 && start < end) end = start;
      }
    }
    this.held = text.slice(end);
    return clean(text.slice(0, end));
  }

  takeHeld(): string {
    const text = this.held + this.decoder.decode();
    this.held = "";
    return text;
  }
}

function clean(text: string): string {
  return redact(sanitize(text));
}

/**
 * Both of a command's streams, in the order of their arrival: the last lines for the user to watch, and a file for when
 * a result is cut. The file is made only once there are more than `shortBytes`, and it holds no key.
 */
export class OutputLog {
  /** How many bytes have come. */
  size = 0;
  private readonly cleaners = [new LineCleaner(), new LineCleaner()];
  private readonly unwritten: { stream: number; bytes: Uint8Array }[] = [];
  private recent: Uint8Array = new Uint8Array(0);
  private rest: Capture | undefined;
  private path = "";
  private descriptor: number | undefined;
  private fault = "";

  constructor(
    private readonly places: OutputPlaces,
    private readonly shortBytes: number,
  ) {}

  /** `stream` is 0 for standard output and 1 for standard error. */
  add(stream: number, bytes: Uint8Array): void {
    this.size += bytes.length;
    this.recent = concatBytes([this.recent, bytes.subarray(-RECENT_BYTES)]).subarray(-RECENT_BYTES);
    if (this.rest) {
      this.rest.add(bytes);
      return;
    }
    this.unwritten.push({ stream, bytes });
    if (this.size <= this.shortBytes) return;
    for (const piece of this.unwritten.splice(0)) this.write(this.cleaners[piece.stream].push(piece.bytes));
    if (this.size <= WHOLE_BYTES) return;
    this.rest = new Capture(REST_BYTES);
    this.rest.add(encodeUtf8(this.takeHeld()));
  }

  close(): void {
    if (this.descriptor === undefined) return;
    this.write(clean(this.rest?.take() ?? this.takeHeld()));
    try {
      closeSync(this.descriptor);
    } catch (error) {
      // A file server may report a failed write only now.
      this.fault ||= messageOf(error);
    }
    this.descriptor = undefined;
  }

  lastLines(count: number): string[] {
    const lines = clean(new TextDecoder().decode(this.recent)).split("\n");
    // The first may have lost its start.
    if (this.size > RECENT_BYTES) lines.shift();
    return lines.filter((line) => line.trim() !== "").slice(-count);
  }

  /** Tells the model where to find what was cut. */
  describe(): string {
    if (this.fault !== "") return `[the whole output could not be kept: ${this.fault}]`;
    const extent = this.rest ? `the first ${formatBytes(WHOLE_BYTES)} and the end of the output are` : "all output is";
    return `[${extent} in ${this.path} for grep or read_file]`;
  }

  private takeHeld(): string {
    const lines = this.cleaners.map((cleaner) => cleaner.takeHeld());
    return lines.filter((line) => line !== "").join("\n");
  }

  /** A full disk must not stop the command. */
  private write(text: string): void {
    if (this.fault !== "") return;
    try {
      this.path ||= newOutputPath(this.places);
      this.descriptor ??= openSync(this.path, "wx", PRIVATE_FILE);
      writeFileSync(this.descriptor, text);
    } catch (error) {
      this.fault = messageOf(error);
    }
  }
}
