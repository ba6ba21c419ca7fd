import { nextTick } from "../../core/microtasks.ts";
import { Channel } from "../../system/io.ts";
import { Readable } from "../streams/readable.ts";
import { Writable } from "../streams/writable.ts";
import { refuseOption } from "../unsupported-option.ts";
import { openSync } from "./descriptors.ts";
import type { PathLike } from "./path-like.ts";

interface StreamOptions {
  encoding?: string;
  flags?: string;
  mode?: number;
  start?: number;
  end?: number;
  fd?: unknown;
  signal?: unknown;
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
  if (options.encoding !== undefined) stream.setEncoding(options.encoding);
  openInto(stream, path, options, "r");
  return stream;
}

export function createWriteStream(path: PathLike, given: string | StreamOptions = {}): Writable {
  const options = typeof given === "string" ? { encoding: given } : given;
  const stream = new Writable(new Channel(-1), options.encoding);
  openInto(stream, path, options, "w");
  return stream;
}
