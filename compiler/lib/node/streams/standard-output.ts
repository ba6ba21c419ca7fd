// `process.stdout` and `process.stderr`. They write synchronously, through the buffer that `console` uses.

import { nextTick } from "../../core/microtasks.ts";
import { ts_write_stderr, ts_write_stdout } from "../../core/native.ts";
import { ts_flush_output, ts_write_stderr_bytes, ts_write_stdout_bytes } from "../../system/native/output.ts";
import { isTerminal, onResize, terminalSize } from "../../system/terminal.ts";
import { bytesOf } from "../encodings.ts";
import { clearLine, clearScreenDown, cursorTo, moveCursor } from "../readline/cursor.ts";
import { getColorDepth, hasColors } from "../tty/colors.ts";
import type { Callback } from "./lifecycle.ts";
import { Writable } from "./writable.ts";
import { WritableState } from "./writable-state.ts";

export class StandardOutput extends Writable {
  readonly fd: number;
  private state: WritableState | undefined;
  private isWatchingSize = false;

  constructor(fd: number) {
    super();
    this.fd = fd;
  }

  /** Made only if something asks, so that a program that only writes does not link it. */
  // @ts-expect-error The base class has a field.
  override get _writableState(): WritableState {
    this.state ??= new WritableState(this, undefined, false);
    return this.state;
  }

  get _isStdio(): boolean {
    return true;
  }

  get isTTY(): true | undefined {
    return isTerminal(this.fd) || undefined;
  }

  /** Only a terminal has this and the next, which programs test for. */
  get getColorDepth(): typeof getColorDepth | undefined {
    return this.isTTY && getColorDepth;
  }

  get hasColors(): typeof hasColors | undefined {
    return this.isTTY && hasColors;
  }

  get columns(): number | undefined {
    return terminalSize(this.fd)?.columns;
  }

  get rows(): number | undefined {
    return terminalSize(this.fd)?.rows;
  }

  override write(data: string | Uint8Array, second?: string | Callback, third?: Callback): boolean {
    if (typeof data !== "string" || typeof second === "string") {
      const bytes = bytesOf(data, typeof second === "string" ? second : undefined);
      if (this.fd === 1) ts_write_stdout_bytes(bytes);
      else ts_write_stderr_bytes(bytes);
    } else if (this.fd === 1) ts_write_stdout(data);
    else ts_write_stderr(data);
    const callback = typeof second === "function" ? second : third;
    if (callback !== undefined) {
      ts_flush_output();
      nextTick(() => callback(null));
    }
    return true;
  }

  /** Only `end` comes here. */
  override _write(chunk: unknown, _encoding: string | undefined, callback: Callback): void {
    this.write(chunk as Uint8Array);
    callback();
  }

  /** As in Node, the descriptor stays open, and the stream starts afresh. */
  override _destroy(error: unknown, callback: Callback): void {
    callback(error);
    this.state = undefined;
  }

  cursorTo(x: number, y?: number): boolean {
    return cursorTo(this, x, y);
  }

  moveCursor(dx: number, dy: number): boolean {
    return moveCursor(this, dx, dy);
  }

  clearLine(direction: number): boolean {
    return clearLine(this, direction);
  }

  clearScreenDown(): boolean {
    return clearScreenDown(this);
  }

  protected override setUp(): void {}

  protected override listenersChanged(name: string): void {
    if (name !== "resize" || this.isWatchingSize) return;
    this.isWatchingSize = true;
    onResize(() => this.emit("resize"), this.fd);
  }
}
