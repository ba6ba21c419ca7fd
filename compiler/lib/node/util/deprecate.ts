import { setPrototype } from "../../core/model/prototypes.ts";
import { applyFunction, constructWith } from "../../intrinsics.ts";
import { emitWarning } from "../process/warnings.ts";

const warnedCodes = new Set<string>();

export function deprecate<F extends (...args: unknown[]) => unknown>(
  original: F,
  message: string,
  code?: string,
): unknown {
  let hasWarned = false;
  const deprecated = /** @constructible */ function (this: unknown, ...args: unknown[]): unknown {
    if (!hasWarned && (code === undefined || !warnedCodes.has(code))) emitWarning(message, "DeprecationWarning", code);
    hasWarned = true;
    if (code !== undefined) warnedCodes.add(code);
    return new.target === undefined ? applyFunction(original, this, args) : constructWith(original, new.target, args);
  };
  setPrototype(deprecated, original);
  if (original.prototype) deprecated.prototype = original.prototype;
  return deprecated;
}
