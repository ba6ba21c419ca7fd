import { isDeepEqual, isDeepStrictEqual, isLooselyEqual } from "../util/deep-equal.ts";
import { failWith, type Message } from "./error.ts";

export function equal(actual: unknown, expected: unknown, message?: Message): void {
  if (!isLooselyEqual(actual, expected)) failWith(message, "==", actual, expected);
}

export function notEqual(actual: unknown, expected: unknown, message?: Message): void {
  if (isLooselyEqual(actual, expected)) failWith(message, "!=", actual, expected);
}

export function strictEqual(actual: unknown, expected: unknown, message?: Message): void {
  if (!Object.is(actual, expected)) failWith(message, "strictEqual", actual, expected);
}

export function notStrictEqual(actual: unknown, expected: unknown, message?: Message): void {
  if (Object.is(actual, expected)) failWith(message, "notStrictEqual", actual, expected);
}

export function deepEqual(actual: unknown, expected: unknown, message?: Message): void {
  if (!isDeepEqual(actual, expected)) failWith(message, "deepEqual", actual, expected);
}

export function notDeepEqual(actual: unknown, expected: unknown, message?: Message): void {
  if (isDeepEqual(actual, expected)) failWith(message, "notDeepEqual", actual, expected);
}

export function deepStrictEqual(actual: unknown, expected: unknown, message?: Message): void {
  if (!isDeepStrictEqual(actual, expected)) failWith(message, "deepStrictEqual", actual, expected);
}

export function notDeepStrictEqual(actual: unknown, expected: unknown, message?: Message): void {
  if (isDeepStrictEqual(actual, expected)) failWith(message, "notDeepStrictEqual", actual, expected);
}
