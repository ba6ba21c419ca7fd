// What the names inside a `with` are lowered to.
import { getProperty, isObject } from "../intrinsics.ts";
import { undefinedName } from "./errors.ts";
import { setFrom, trySet } from "./model/general.ts";

export function offersName<T extends object, K extends string>(object: T, name: K): boolean {
  if (!(name in object)) return false;
  const hidden = (object as { [Symbol.unscopables]?: unknown })[Symbol.unscopables];
  return !(isObject(hidden) && getProperty(hidden, name));
}

/** The property may have gone since the name was looked for. */
export function readScoped<T extends object, K extends string>(object: T, name: K, isStrict: boolean): unknown {
  return name in object ? getProperty(object, name) : isStrict ? undefinedName(name) : undefined;
}

export function writeScoped<T extends object, K extends string, V>(
  object: T,
  name: K,
  value: V,
  isStrict: boolean,
): void {
  if (!(name in object) && isStrict) undefinedName(name);
  if (isStrict) setFrom(object, name, value, object);
  else trySet(object, name, value, object);
}

export { tryRemove as removeScoped } from "./model/general.ts";
