import { checkRange } from "../system/errors.ts";
import { standardInput } from "../system/io.ts";
import { StandardInput } from "./streams/standard-input.ts";
import { StandardOutput } from "./streams/standard-output.ts";
import { getColorDepth, hasColors } from "./tty/colors.ts";

export { isTerminal as isatty } from "../system/terminal.ts";

/** As in Node, `process.stdin` is one while it is a terminal. */
export class ReadStream extends StandardInput {
  constructor(fd: number) {
    checkRange("fd", fd, 0, 0);
    super(standardInput());
  }

  static [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof StandardInput && value.isTTY === true;
  }
}

export class WriteStream extends StandardOutput {
  constructor(fd: number) {
    checkRange("fd", fd, 1, 2);
    super(fd);
  }

  static [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof StandardOutput && value.isTTY === true;
  }

  // Packages call these on the prototype, to ask about the environment.

  override get getColorDepth(): typeof getColorDepth {
    return getColorDepth;
  }

  override get hasColors(): typeof hasColors {
    return hasColors;
  }
}
