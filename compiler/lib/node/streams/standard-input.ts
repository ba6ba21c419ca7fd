import { isRawMode, isTerminal, setRawMode } from "../../system/terminal.ts";
import { Readable } from "./channel-readable.ts";

export class StandardInput extends Readable {
  readonly fd = 0;

  get isTTY(): true | undefined {
    return isTerminal(0) || undefined;
  }

  get isRaw(): boolean | undefined {
    return isTerminal(0) ? isRawMode() : undefined;
  }

  /** Only a terminal has it, which programs test for. */
  get setRawMode(): ((on: boolean) => this) | undefined {
    const change = (on: boolean): this => {
      setRawMode(!!on);
      return this;
    };
    return isTerminal(0) ? change : undefined;
  }
}
