// Splits a stream into lines. On a terminal, editing is left to the terminal's own line mode.

import { EventEmitter } from "../../events/emitter.ts";
import { SystemError } from "../../system/errors.ts";
import type { Readable } from "../streams/channel-readable.ts";
import { StringDecoder } from "../string_decoder.ts";
import type { Output } from "./cursor.ts";

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
/** How many lines `for await` may fall behind before the input is paused. */
const MOST_QUEUED_LINES = 1024;

export interface LineOptions {
  input: Readable;
  output?: Output;
  prompt?: string;
}

export class LineReader extends EventEmitter {
  readonly input: Readable;
  readonly output: Output | undefined;
  closed = false;
  private promptText: string;
  private readonly decoder = new StringDecoder();
  private partial = "";
  private followsReturn = false;
  private answer: ((line: string) => void) | undefined;
  private readonly onData = (chunk: Uint8Array | string): void => this.split(this.decoder.write(chunk));
  private readonly onError = (error: unknown): void => void this.emit("error", error);
  private readonly onEnd = (): void => {
    this.split(this.decoder.end());
    if (this.partial !== "") this.emit("line", this.partial);
    this.close();
  };

  constructor({ input, output, prompt = "> " }: LineOptions) {
    super();
    this.input = input;
    this.output = output;
    this.promptText = prompt;
    input.on("data", this.onData).on("end", this.onEnd).on("error", this.onError).resume();
  }

  setPrompt(prompt: string): void {
    this.promptText = prompt;
  }

  getPrompt(): string {
    return this.promptText;
  }

  prompt(): void {
    this.show(this.promptText);
  }

  pause(): this {
    this.input.pause();
    return this;
  }

  resume(): this {
    if (!this.closed) this.input.resume();
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.input.pause().off("data", this.onData).off("end", this.onEnd).off("error", this.onError);
    this.emit("close");
  }

  [Symbol.asyncIterator](): AsyncGenerator<string, void> {
    const queue: string[] = [];
    const failures: unknown[] = [];
    let wake: (() => void) | undefined;
    this.on("close", () => wake?.());
    this.on("error", (error: unknown) => {
      failures.push(error);
      wake?.();
    });
    this.on("line", (line: string) => {
      if (queue.push(line) === MOST_QUEUED_LINES) this.pause();
      wake?.();
    });
    const more = (): Promise<void> =>
      new Promise((resolve) => {
        wake = () => resolve();
        this.resume();
      });
    return this.drain(queue, failures, more);
  }

  protected ask(query: string, answer: (line: string) => void): void {
    if (this.closed) throw new SystemError("ERR_USE_AFTER_CLOSE", "readline was closed");
    this.answer ??= answer;
    this.show(query);
  }

  private async *drain(queue: string[], failures: unknown[], more: () => Promise<void>): AsyncGenerator<string, void> {
    for (;;) {
      const line = queue.shift();
      if (line !== undefined) yield line;
      else if (failures.length > 0) throw failures[0];
      else if (this.closed) return;
      else await more();
    }
  }

  private show(text: string): void {
    this.resume();
    this.output?.write(text);
  }

  /** A line ends at LF, CR or CRLF. */
  private split(text: string): void {
    let start = 0;
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      const completesPair = this.followsReturn && unit === LINE_FEED;
      this.followsReturn = unit === CARRIAGE_RETURN;
      if (unit !== LINE_FEED && unit !== CARRIAGE_RETURN) continue;
      if (!completesPair) this.deliver(this.partial + text.slice(start, i));
      start = i + 1;
    }
    this.partial += text.slice(start);
  }

  private deliver(line: string): void {
    const { answer } = this;
    this.partial = "";
    this.answer = undefined;
    if (answer !== undefined) answer(line);
    else this.emit("line", line);
  }
}

export function lineOptions(first: LineOptions | Readable, output: Output | undefined): LineOptions {
  return first instanceof EventEmitter ? { input: first, output } : first;
}
