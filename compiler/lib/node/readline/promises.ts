import type { Readable } from "../streams/channel-readable.ts";
import type { Output } from "./cursor.ts";
import { type LineOptions, LineReader, lineOptions } from "./lines.ts";

export class Interface extends LineReader {
  question(query: string): Promise<string> {
    return new Promise((resolve) => this.ask(query, resolve));
  }
}

export function createInterface(options: LineOptions | Readable, output?: Output): Interface {
  return new Interface(lineOptions(options, output));
}
