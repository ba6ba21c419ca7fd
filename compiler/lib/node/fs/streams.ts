import { Channel } from "../../system/io.ts";
import { Readable } from "../streams/readable.ts";
import { Writable } from "../streams/writable.ts";
import { openSync } from "./descriptors.ts";
import type { PathLike } from "./path-like.ts";

interface StreamOptions {
  encoding?: string;
  flags?: string;
  mode?: number;
  start?: number;
  end?: number;
}

/** Unlike the other calls, a stream reports a failure to open as an event. */
function openInto(stream: Readable | Writable, path: PathLike, options: StreamOptions, flags: string): void {
  if (options.start !== undefined || options.end !== undefined) {
    throw new TypeError("File streams do not support `start` and `end`. Use readSync or writeSync with a position.");
  }
  try {
    stream.channel.fd = openSync(path, options.flags ?? flags, options.mode);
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
