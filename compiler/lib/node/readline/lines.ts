// Splits a stream into lines, or has them edited on a terminal.

import { EventEmitter } from "../../events/emitter.ts";
import { variable } from "../../system/environment.ts";
import { SystemError } from "../../system/errors.ts";
import type { Readable } from "../streams/readable.ts";
import { StringDecoder } from "../string_decoder.ts";
import type { Completer } from "./completion.ts";
import type { Output } from "./cursor.ts";
import { type Position, placeCursor, positionAfter, redraw } from "./display.ts";
import { LineEditor } from "./editor.ts";
import { emitKeypressEvents } from "./keypress.ts";
import type { Key } from "./keys.ts";

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
/** How many lines `for await` may fall behind before the input is paused. */
const MOST_QUEUED_LINES = 1024;

type Input = Readable & { setRawMode?: (on: boolean) => unknown };
type Screen = Output & Partial<EventEmitter> & { isTTY?: boolean; columns?: number };

export interface LineOptions {
  input: Input;
  output?: Screen;
  prompt?: string;
  terminal?: boolean;
  completer?: Completer;
  history?: string[];
  historySize?: number;
  removeHistoryDuplicates?: boolean;
  escapeCodeTimeout?: number;
  signal?: AbortSignal;
}

export interface QuestionOptions {
  signal?: AbortSignal;
}

export class LineReader extends EventEmitter {
  readonly input: Input;
  output: Screen | undefined;
  readonly terminal: boolean;
  closed = false;
  paused = false;
  line = "";
  cursor = 0;
  history: string[];
  /** How many rows the cursor is below the start of the prompt. */
  prevRows = 0;
  private readonly editor: LineEditor | undefined;
  /** The prompt that a question has taken the place of. */
  private usualPrompt = "";
  private promptText: string;
  private readonly decoder = new StringDecoder();
  private partial = "";
  private followsReturn = false;
  private answer: ((line: string) => void) | undefined;
  private readonly onData = (chunk: Uint8Array | string): void => this.split(this.decoder.write(chunk));
  private readonly onKey = (text: string | undefined, key?: Key): void => this.editor?.press(text, key ?? {});
  private readonly onResize = (): void => redraw(this);
  private readonly onError = (error: unknown): void => void this.emit("error", error);
  private readonly onEnd = (): void => {
    this.split(this.decoder.end());
    const rest = this.partial || this.line;
    if (rest !== "") this.emit("line", rest);
    this.close();
  };

  constructor(options: LineOptions) {
    super();
    const { input, output, prompt = "> ", terminal = !!output?.isTTY, signal } = options;
    this.input = input;
    this.output = output;
    this.promptText = prompt;
    this.terminal = terminal;
    this.history = options.history ?? [];
    this.editor = terminal ? new LineEditor(this, options) : undefined;
    if (terminal) {
      emitKeypressEvents(input, options);
      input.on("keypress", this.onKey).setRawMode?.(true);
      output?.on?.("resize", this.onResize);
    } else input.on("data", this.onData);
    input.on("end", this.onEnd).on("error", this.onError).resume();
    if (signal?.aborted) queueMicrotask(() => this.close());
    else signal?.addEventListener("abort", () => this.close());
  }

  get columns(): number {
    return this.output?.columns || Infinity;
  }

  getCursorPos(): Position {
    return positionAfter(this.promptText + this.line.slice(0, this.cursor), this.columns);
  }

  /** Programs replace this to hide a password. */
  _writeToOutput(text: string): void {
    this.output?.write(text);
  }

  /** Leaves the line as it is shown, and starts another. */
  clearLine(): void {
    placeCursor(this, Infinity);
    this._writeToOutput("\r\n");
    this.line = "";
    this.cursor = this.prevRows = 0;
  }

  write(data: string | null | undefined, key?: Key): void {
    this.resume();
    if (this.terminal) this.onKey(data ?? undefined, key);
    else if (data) this.onData(data);
  }

  setPrompt(prompt: string): void {
    this.promptText = prompt;
  }

  getPrompt(): string {
    return this.promptText;
  }

  prompt(keepsCursor?: boolean): void {
    this.resume();
    if (!this.terminal || variable("TERM") === "dumb") this._writeToOutput(this.promptText);
    else {
      if (!keepsCursor) this.cursor = 0;
      redraw(this);
    }
  }

  pause(): this {
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  }

  resume(): this {
    if (this.closed || !this.paused) return this;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.input.off("data", this.onData).off("end", this.onEnd).off("error", this.onError);
    if (this.terminal) {
      this.input.off("keypress", this.onKey).setRawMode?.(false);
      this.output?.off?.("resize", this.onResize);
    }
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

  protected ask(query: string, answer: (line: string) => void, signal?: AbortSignal, onAbort?: () => void): void {
    if (this.closed) throw new SystemError("ERR_USE_AFTER_CLOSE", "readline was closed");
    if (signal?.aborted) {
      onAbort?.();
      return;
    }
    if (this.answer === undefined) {
      this.usualPrompt = this.promptText;
      this.promptText = query;
      this.answer = answer;
    }
    signal?.addEventListener("abort", () => {
      if (this.answer !== answer) return;
      this.endQuestion();
      this.clearLine();
      onAbort?.();
    });
    this.prompt();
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

  private endQuestion(): void {
    if (this.answer !== undefined) this.promptText = this.usualPrompt;
    this.answer = undefined;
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

  /** @internal */
  deliver(line: string): void {
    const { answer } = this;
    this.partial = "";
    this.endQuestion();
    if (answer !== undefined) answer(line);
    else this.emit("line", line);
  }
}

export function lineOptions(
  first: LineOptions | Readable,
  output?: Output,
  completer?: Completer,
  terminal?: boolean,
): LineOptions {
  return first instanceof EventEmitter ? { input: first, output, completer, terminal } : first;
}
