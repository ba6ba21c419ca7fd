// What `node:assert` and `node:assert/strict` share.

import { inspect } from "../../console/inspect.ts";
import { describeReceived } from "../util/arguments.ts";
import { AssertionError, failWith, type Message } from "./error.ts";

export { deepStrictEqual, notDeepStrictEqual, notStrictEqual, strictEqual } from "./comparisons.ts";
export { AssertionError } from "./error.ts";
export { doesNotReject, doesNotThrow, rejects, throws } from "./exceptions.ts";

export function ok<T>(value: T, message?: Message): void {
  if (!value) failWith(message, "==", value, true);
}

/** The compiler calls this for `ok(value)`, with the text of the call. */
export function ok$quoted<T>(value: T, call: string): void {
  if (!value) failWith(undefined, "==", value, true, `The expression evaluated to a falsy value:\n\n  ${call}\n`);
}

export function fail(message?: Message): never {
  return failWith(message, "fail", undefined, undefined, "Failed");
}

export function ifError(value?: { message?: unknown } | null): void {
  if (value === undefined || value === null) return;
  const hasMessage = typeof value === "object" && typeof value.message === "string";
  const text = hasMessage ? value.message || value.constructor.name : inspect(value);
  const message = `ifError got unwanted exception: ${text}`;
  throw new AssertionError({ message, actual: value, expected: null, operator: "ifError" });
}

function checkMatch(text: string, pattern: RegExp, message: Message, isWanted: boolean): void {
  if (typeof text === "string" && pattern.test(text) === isWanted) return;
  const verb = isWanted ? "did not match" : "was expected to not match";
  const generated =
    typeof text === "string"
      ? `The input ${verb} the regular expression ${pattern}. Input:\n\n${inspect(text)}\n`
      : `The "string" argument must be of type string. Received ${describeReceived(text)}`;
  failWith(message, isWanted ? "match" : "doesNotMatch", text, pattern, generated);
}

export function match(text: string, pattern: RegExp, message?: Message): void {
  checkMatch(text, pattern, message, true);
}

export function doesNotMatch(text: string, pattern: RegExp, message?: Message): void {
  checkMatch(text, pattern, message, false);
}
