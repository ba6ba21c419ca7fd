// A connected descriptor, which the event loop reads and writes for a socket. Unlike a channel, it makes no promises.

import { Watch } from "../../events/loop.ts";
import { encodeUtf8 } from "../../system/bytes.ts";
import { isError, SystemError } from "../../system/errors.ts";
import { ts_text_to_utf8 } from "../../system/native/bytes.ts";
import { ts_would_block } from "../../system/native/errors.ts";
import { ts_file_close, ts_file_read, ts_file_write } from "../../system/native/files.ts";
import { ts_socket_shutdown } from "../../system/native/sockets.ts";
import { Buffer } from "../buffer.ts";
import type { Callback } from "../streams/lifecycle.ts";
import { socketError } from "./addresses.ts";

const ROOM_SIZE = 65536;
/** The most bytes that UTF-8 takes for one unit of a string. */
const WIDEST_UNIT = 3;
const room = new Uint8Array(ROOM_SIZE);

export interface Receiver {
  /** Null at the end. Returns whether more is wanted. */
  receive(bytes: Buffer | null): boolean;
  noteSent(count: number): void;
  destroy(error: unknown): unknown;
}

/** What carries a socket's bytes. One write at a time is given to it. */
export interface Carrier {
  /** Reads until the receiver has enough. */
  read(): void;
  /** A string is sent as UTF-8. */
  write(data: string | Uint8Array, callback: Callback): void;
  finish(callback: Callback): void;
  close(): void;
  setReferenced(isReferenced: boolean): void;
}

export class Wire implements Carrier {
  private readonly fd: number;
  private readonly receiver: Receiver;
  private reading: Watch | undefined;
  private writing: Watch | undefined;
  private unfinished: Callback | undefined;
  private isReferenced = true;

  constructor(fd: number, receiver: Receiver) {
    this.fd = fd;
    this.receiver = receiver;
  }

  read(): void {
    if (this.reading !== undefined) return;
    this.reading = new Watch(this.fd, false, () => this.take(), true);
    if (!this.isReferenced) this.reading.unref();
  }

  write(data: string | Uint8Array, callback: Callback): void {
    if (typeof data !== "string") this.send(data, 0, data.length, callback);
    else if (data.length * WIDEST_UNIT <= ROOM_SIZE) this.send(room, 0, ts_text_to_utf8(data, room), callback);
    else this.write(encodeUtf8(data), callback);
  }

  finish(callback: Callback): void {
    const result = ts_socket_shutdown(this.fd);
    callback(result < 0 && !isError(result, "ENOTCONN") ? socketError(result, "shutdown") : undefined);
  }

  close(): void {
    this.reading?.cancel();
    ts_file_close(this.fd);
    if (this.writing?.cancel()) this.unfinished?.(canceledWrite());
  }

  setReferenced(isReferenced: boolean): void {
    this.isReferenced = isReferenced;
    if (isReferenced) this.reading?.ref();
    else this.reading?.unref();
  }

  private take(): void {
    const count = ts_file_read(this.fd, room, 0, ROOM_SIZE);
    if (ts_would_block(count)) return;
    if (count < 0) return void this.receiver.destroy(socketError(count, "read"));
    const bytes = count === 0 ? null : new Buffer(room.slice(0, count).buffer);
    if (this.receiver.receive(bytes) && bytes !== null) return;
    this.reading?.cancel();
    this.reading = undefined;
  }

  private send(bytes: Uint8Array, start: number, end: number, callback: Callback): void {
    const result = start === end ? 0 : ts_file_write(this.fd, bytes, start, end - start);
    if (result < 0 && !ts_would_block(result)) return void callback(socketError(result, "write"));
    if (result > 0) this.receiver.noteSent(result);
    const next = start + Math.max(result, 0);
    if (next === end) return void callback();
    const rest = bytes === room ? room.slice(0, end) : bytes;
    this.unfinished = callback;
    this.writing = new Watch(this.fd, true, () => {
      this.writing = undefined;
      this.send(rest, next, end, callback);
    });
  }
}

function canceledWrite(): Error {
  const error = new SystemError("ECANCELED", "write ECANCELED");
  error.syscall = "write";
  return error;
}
