import type { Output } from "./readline/cursor.ts";
import { type LineOptions, LineReader, lineOptions } from "./readline/lines.ts";
import type { Readable } from "./streams/channel-readable.ts";

export { clearLine, clearScreenDown, cursorTo, moveCursor } from "./readline/cursor.ts";
export * as promises from "./readline/promises.ts";

export class Interface extends LineReader {
  question(query: string, answer: (line: string) => void): void {
    this.ask(query, answer);
  }
}

export function createInterface(options: LineOptions | Readable, output?: Output): Interface {
  return new Interface(lineOptions(options, output));
}
