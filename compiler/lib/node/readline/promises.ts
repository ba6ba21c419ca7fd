import { AbortError } from "../../events/abort.ts";
import type { Readable } from "../streams/readable.ts";
import type { Completer } from "./completion.ts";
import type { Output } from "./cursor.ts";
import { type LineOptions, LineReader, lineOptions, type QuestionOptions } from "./lines.ts";

export class Interface extends LineReader {
  question(query: string, { signal }: QuestionOptions = {}): Promise<string> {
    return new Promise((resolve, reject) =>
      this.ask(query, resolve, signal, () => reject(new AbortError(signal?.reason))),
    );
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
