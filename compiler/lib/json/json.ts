/** @tag JSON */
// The `JSON` namespace.
import { tryDefine } from "../core/model/descriptors.ts";
import { tryRemove } from "../core/model/general.ts";
import {
  asNumber,
  callFunction,
  getProperty,
  isArray,
  isIrregular,
  isObject,
  putOwn,
  removeOwn,
} from "../intrinsics.ts";
import { NumberMethods } from "../text/number-methods.ts";
import { StringMethods } from "../text/string-methods.ts";
import { parseText } from "./parse.ts";
import { type Transform, Writer } from "./stringify.ts";

function revive(holder: object, key: string, reviver: Transform): unknown {
  const value = getProperty(holder, key);
  if (isObject(value)) {
    const names = isArray(value) ? Array.from({ length: value.length }, (_, index) => `${index}`) : Object.keys(value);
    for (const name of names) {
      const revived = revive(value, name, reviver);
      if (!isIrregular(value)) revived === undefined ? removeOwn(value, name) : putOwn(value, name, revived);
      else if (revived === undefined) tryRemove(value, name);
      else tryDefine(value, name, { value: revived, writable: true, enumerable: true, configurable: true });
    }
  }
  return callFunction(reviver, holder, key, value);
}

function unwrapped<T>(value: T): unknown {
  return value instanceof NumberMethods ? asNumber(value) : value instanceof StringMethods ? `${value}` : value;
}

function listedKeys<T>(list: T[]): string[] {
  const keys = new Set<string>();
  for (let index = 0; index < list.length; index++) {
    const key = list[index];
    const isKey =
      typeof key === "string" ||
      typeof key === "number" ||
      key instanceof StringMethods ||
      key instanceof NumberMethods;
    if (isKey) keys.add(`${key}`);
  }
  return [...keys];
}

/** @arity 2 */
export function parse<T>(text: T, reviver?: Transform): unknown {
  const value = parseText(`${text}`);
  return typeof reviver === "function" ? revive({ "": value }, "", reviver) : value;
}

/** @arity 3 */
export function stringify<T>(
  value: T,
  replacer?: Transform | (string | number)[] | null,
  spacing?: string | number,
): string | undefined {
  const keys = isArray(replacer) ? listedKeys(replacer) : undefined;
  const space = unwrapped(spacing);
  const gap =
    typeof space === "number"
      ? " ".repeat(Math.max(0, Math.min(10, space)))
      : typeof space === "string"
        ? space.slice(0, 10)
        : "";
  return new Writer(gap, typeof replacer === "function" ? replacer : undefined, keys).finish(value);
}
