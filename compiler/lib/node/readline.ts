import type { Completer } from "./readline/completion.ts";
import type { Output } from "./readline/cursor.ts";
import { type LineOptions, LineReader, lineOptions, type QuestionOptions } from "./readline/lines.ts";
import type { Readable } from "./streams/readable.ts";

export { clearLine, clearScreenDown, cursorTo, moveCursor } from "./readline/cursor.ts";
export { emitKeypressEvents } from "./readline/keypress.ts";
export * as promises from "./readline/promises.ts";

type Answer = (line: string) => void;

export class Interface extends LineReader {
  question(query: string, second: Answer | QuestionOptions, third?: Answer): void {
    if (typeof second === "function") this.ask(query, second);
    else if (third !== undefined) this.ask(query, third, second?.signal);
  }
}

export function createInterface(
  options: LineOptions | Readable,
  output?: Output,
  completer?: Completer,
  terminal?: boolean,
): Interface {
  return new Interface(lineOptions(options, output, completer, terminal));
}
