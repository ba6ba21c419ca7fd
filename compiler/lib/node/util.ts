import { NOWHERE } from "../console/colors.ts";
import { formatAll } from "../console/format.ts";
import { type InspectOptions, withDefaultOptions } from "../console/layout.ts";
import { defineProperty } from "../core/model/descriptors.ts";
import { setPrototypeOf } from "../core/object.ts";
import { ts_describe_error } from "../system/native/errors.ts";
import { wrongType } from "./util/arguments.ts";

export { isArray } from "../collections/array.ts";
export { format } from "../console/format.ts";
export { assign$2 as _extend } from "../core/object.ts";
export { TextDecoder, TextEncoder } from "../globals.ts";
export { callbackify } from "./util/callbackify.ts";
export { debuglog, debuglog as debug } from "./util/debuglog.ts";
export { isDeepStrictEqual } from "./util/deep-equal.ts";
export { deprecate } from "./util/deprecate.ts";
export * as inspect from "./util/inspect.ts";
export { parseArgs } from "./util/parse-args.ts";
export * as promisify from "./util/promisify-function.ts";
export { stripVTControlCharacters, styleText } from "./util/styles.ts";
export * as types from "./util/types.ts";

export function formatWithOptions(options: InspectOptions, ...values: unknown[]): string {
  return withDefaultOptions(options, () => formatAll(values, NOWHERE));
}

export function inherits<C extends { prototype: object }, P extends { prototype?: object }>(child: C, parent: P): void {
  if (child === undefined || child === null) throw wrongType("ctor", "of type function", child);
  if (parent === undefined || parent === null) throw wrongType("superCtor", "of type function", parent);
  if (parent.prototype === undefined) throw wrongType("superCtor.prototype", "of type object", undefined);
  defineProperty(child, "super_", { value: parent, writable: true, configurable: true });
  setPrototypeOf(child.prototype, parent.prototype);
}

export function getSystemErrorName(errno: number): string {
  const description = ts_describe_error(errno);
  return description.slice(0, description.indexOf(":"));
}

export function toUSVString(text: string): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(new TextEncoder().encode(`${text}`));
}

export function aborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve())));
}
