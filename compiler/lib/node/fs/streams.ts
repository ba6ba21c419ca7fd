import { nextTick } from "../../core/microtasks.ts";
import { checkRange } from "../../system/errors.ts";
import { Channel } from "../../system/io.ts";
import { Readable } from "../streams/channel-readable.ts";
import { Writable } from "../streams/channel-writable.ts";
import { refuseOption } from "../unsupported-option.ts";
import { openSync } from "./descriptors.ts";
import type { PathLike } from "./path-like.ts";

const FILE_CHUNK = 65536;

interface StreamOptions {
  encoding?: string;
  flags?: string;
  mode?: number;
  highWaterMark?: number;
  start?: number;
  end?: number;
  fd?: unknown;
  signal?: unknown;
}

function highWaterMarkOf(options: StreamOptions, usual: number): number {
  const size = options.highWaterMark ?? usual;
  checkRange("highWaterMark", size, 0, 2 ** 30);
  return size;
}

/** Unlike the other calls, a stream reports a failure to open as an event. */
function openInto(stream: Readable | Writable, path: PathLike, options: StreamOptions, flags: string): void {
  refuseOption("start", options.start);
  refuseOption("end", options.end);
  refuseOption("fd", options.fd);
  refuseOption("signal", options.signal);
  try {
    const fd = openSync(path, options.flags ?? flags, options.mode);
    stream.channel.fd = fd;
    nextTick(() => {
      stream.emit("open", fd);
      stream.emit("ready");
    });
  } catch (error) {
    stream.destroy(error);
  }
}

export function createReadStream(path: PathLike, given: string | StreamOptions = {}): Readable {
  const options = typeof given === "string" ? { encoding: given } : given;
  const stream = new Readable(new Channel(-1));
  stream.channel.room = new Uint8Array(highWaterMarkOf(options, FILE_CHUNK));
  if (options.encoding !== undefined) stream.setEncoding(options.encoding);
  openInto(stream, path, options, "r");
  return stream;
}

export function createWriteStream(path: PathLike, given: string | StreamOptions = {}): Writable {
  const options = typeof given === "string" ? { encoding: given } : given;
  const stream = new Writable(new Channel(-1), options.encoding);
  stream.highWaterMark = highWaterMarkOf(options, stream.highWaterMark);
  openInto(stream, path, options, "w");
  return stream;
}
