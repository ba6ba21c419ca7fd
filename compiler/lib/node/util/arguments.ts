// Node's words for an argument that a function cannot take.

import { inspectPlainly } from "../../console/inspect.ts";
import { classNameOf } from "../../console/labels.ts";
import { ArgumentError } from "../../system/errors.ts";

export function describeReceived<T>(value: T): string {
  if (value === undefined || value === null) return `${value}`;
  if (typeof value === "function") return `function ${value.name}`;
  if (typeof value === "object") return `an instance of ${classNameOf(value)}`;
  const text = typeof value === "string" && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type ${typeof value} (${inspectPlainly(text, false)})`;
}

/** `wanted` follows "must be", as in "of type string". */
export function wrongType<T>(name: string, wanted: string, value: T): ArgumentError {
  const subject = `"${name}" ${name.includes(".") ? "property" : "argument"}`;
  return new ArgumentError(
    "ERR_INVALID_ARG_TYPE",
    `The ${subject} must be ${wanted}. Received ${describeReceived(value)}`,
  );
}

export function checkFunction<T>(name: string, value: T): void {
  if (typeof value !== "function") throw wrongType(name, "of type function", value);
}
