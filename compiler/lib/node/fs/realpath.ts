/** @name realpath */

import type { NameOptions } from "../unsupported-option.ts";
import { type Answer, answer } from "./later.ts";
import { nativeRealpathSync, realpathSync } from "./names.ts";
import type { PathLike } from "./path-like.ts";

export function $call(path: PathLike, options: NameOptions | Answer<string>, callback?: Answer<string>): void {
  answer(options, callback, (given) => realpathSync(path, given));
}

export function native(path: PathLike, options: NameOptions | Answer<string>, callback?: Answer<string>): void {
  answer(options, callback, (given) => nativeRealpathSync(path, given));
}
