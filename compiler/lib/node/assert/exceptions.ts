// `throws`, `rejects` and their opposites.

import { inspect } from "../../console/inspect.ts";
import { isPrototypeOf } from "../../core/model/prototypes.ts";
import { callFunction, getProperty, isObject } from "../../intrinsics.ts";
import { ArgumentError } from "../../system/errors.ts";
import { checkFunction, describeReceived, wrongType } from "../util/arguments.ts";
import { isDeepStrictEqual } from "../util/deep-equal.ts";
import { AssertionError, failWith, type Message } from "./error.ts";
import { describeFailure } from "./messages.ts";

/** A class, a function that judges, a pattern, an object with the properties to compare, or else the message. */
type Expected = string | Model | undefined;
type Model = { name?: unknown; prototype?: object };
/** Undefined when nothing was thrown. */
type Outcome = { thrown: unknown } | undefined;

/** Shows only the properties that were compared. */
class Comparison {}

function isErrorClass(code: object): boolean {
  return code === Error || isPrototypeOf(Error, code);
}

function isInstance(thrown: unknown, { prototype }: { prototype?: object }): boolean {
  return prototype !== undefined && isPrototypeOf(prototype, thrown);
}

function compareProperties(thrown: unknown, expected: object): string | undefined {
  if (!isObject(thrown)) return describeFailure("deepStrictEqual", thrown, expected);
  const keys = Object.keys(expected).concat(expected instanceof Error ? ["name", "message"] : []);
  if (keys.length === 0)
    throw new ArgumentError("ERR_INVALID_ARG_VALUE", "The argument 'error' may not be an empty object. Received {}");
  const [found, wanted] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    const [value, model] = [getProperty(thrown, key), getProperty(expected, key)];
    if (key in thrown) Reflect.set(found, key, value);
    Reflect.set(wanted, key, typeof value === "string" && model instanceof RegExp && model.test(value) ? value : model);
  }
  return isDeepStrictEqual(found, wanted) ? undefined : describeFailure("deepStrictEqual", found, wanted);
}

/** Returns what is wrong with an exception, if anything. */
function findMismatch(thrown: unknown, expected: Model): string | undefined {
  if (expected instanceof RegExp) {
    const text = String(thrown);
    return expected.test(text)
      ? undefined
      : `The input did not match the regular expression ${expected}. Input:\n\n${inspect(text)}\n`;
  }
  const { name } = expected;
  if (typeof expected !== "function") return compareProperties(thrown, expected);
  if (isInstance(thrown, expected)) return undefined;
  if (isErrorClass(expected)) {
    const start = `The error is expected to be an instance of "${name}". Received`;
    if (!(thrown instanceof Error)) return `${start} "${inspect(thrown, { depth: -1 })}"`;
    return `${start} "${thrown.constructor.name}"${thrown.message ? `\n\nError message:\n\n${thrown.message}` : ""}`;
  }
  const verdict = callFunction(expected, {}, thrown);
  if (verdict === true) return undefined;
  const label = name ? `"${name}" ` : "";
  const caught = thrown instanceof Error ? `\n\nCaught error:\n\n${thrown}` : "";
  return `The ${label}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

function ending(expected: Expected, message: Message): string {
  const text = typeof expected === "string" ? expected : message;
  return text ? `: ${text}` : ".";
}

function expectFailure(operator: string, noun: string, outcome: Outcome, expected: Expected, message: Message): void {
  const model = typeof expected === "string" ? undefined : expected;
  if (outcome === undefined) {
    const text = `Missing expected ${noun}${model?.name ? ` (${model.name})` : ""}${ending(expected, message)}`;
    throw new AssertionError({ message: text, expected: model, operator });
  }
  const mismatch = model ? findMismatch(outcome.thrown, model) : undefined;
  if (mismatch !== undefined) failWith(message, operator, outcome.thrown, model, mismatch);
}

function expectSuccess(operator: string, noun: string, outcome: Outcome, expected: Expected, message: Message): void {
  if (outcome === undefined) return;
  const { thrown } = outcome;
  const model = typeof expected === "string" ? undefined : expected;
  if (model && findMismatch(thrown, model) !== undefined) throw thrown;
  const text = `Got unwanted ${noun}${ending(expected, message)}\nActual message: "${(thrown as Error | undefined)?.message}"`;
  throw new AssertionError({ message: text, actual: thrown, expected: model, operator });
}

function attempt(work: () => unknown): Outcome {
  checkFunction("fn", work);
  try {
    work();
    return undefined;
  } catch (thrown) {
    return { thrown };
  }
}

type AsyncWork = PromiseLike<unknown> | (() => PromiseLike<unknown>);

async function attemptAsync(work: AsyncWork): Promise<Outcome> {
  const promise = typeof work === "function" ? work() : work;
  if (typeof promise?.then !== "function") {
    if (typeof work !== "function") throw wrongType("promiseFn", "of type function or an instance of Promise", work);
    const text = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describeReceived(promise)}.`;
    throw new ArgumentError("ERR_INVALID_RETURN_VALUE", text);
  }
  try {
    await promise;
    return undefined;
  } catch (thrown) {
    return { thrown };
  }
}

export function throws(work: () => unknown, expected?: Expected, message?: Message): void {
  expectFailure("throws", "exception", attempt(work), expected, message);
}

export function doesNotThrow(work: () => unknown, expected?: Expected, message?: Message): void {
  expectSuccess("doesNotThrow", "exception", attempt(work), expected, message);
}

export async function rejects(work: AsyncWork, expected?: Expected, message?: Message): Promise<void> {
  expectFailure("rejects", "rejection", await attemptAsync(work), expected, message);
}

export async function doesNotReject(work: AsyncWork, expected?: Expected, message?: Message): Promise<void> {
  expectSuccess("doesNotReject", "rejection", await attemptAsync(work), expected, message);
}
