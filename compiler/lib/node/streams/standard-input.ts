import { isRawMode, isTerminal, setRawMode } from "../../system/terminal.ts";
import { Readable } from "./readable.ts";

export class StandardInput extends Readable {
  readonly fd = 0;

  get isTTY(): true | undefined {
    return isTerminal(0) || undefined;
  }

  get isRaw(): boolean {
    return isRawMode();
  }

  setRawMode(on: boolean): this {
    setRawMode(on);
    return this;
  }
}
