// The `arguments` of a function that lets other code see it.

import {
  describe,
  elementAt,
  getProperty,
  getSlot,
  hasOwn,
  isFrozen,
  type Key,
  pushElement,
  putOwn,
  setSlot,
} from "../intrinsics.ts";
import { refuseRestricted } from "./checks.ts";
import { isNumericKey } from "./model/own.ts";
import { ObjectMethods } from "./object-methods.ts";

/**
 * @name Object
 * @distinct
 */
export class ArgumentsObject extends ObjectMethods {
  length: number;
  [Symbol.iterator]: () => Iterator<unknown> = Array.prototype.values;

  constructor(length: number) {
    super();
    this.length = length;
  }

  /**
   * The compiler itself answers `arguments.callee` in a sloppy function.
   * @own
   * @needsName
   */
  get callee(): unknown {
    return refuseRestricted();
  }
}

export function argumentsObject<T>(items: T[]): ArgumentsObject {
  const object = new ArgumentsObject(items.length);
  for (let index = 0; index < items.length; index++) putOwn(object, index, elementAt(items, index));
  return object;
}

export function appendOne<T>(list: T[], item: T): void {
  pushElement(list, item);
}

// In sloppy code a parameter is the same place as its element. Where other code may change the object, the function keeps
// the parameter in that element. One that is deleted or redefined parts from its parameter, which moves to a record.

type Parted = Record<Key, unknown>;

export function shareParameters<T extends ArgumentsObject>(object: T): void {
  setSlot(object, "parted", {});
  // A deletion then takes the general case, which calls `partFromParameter`.
  describe(object, "callee");
}

/** Does nothing to any other object. */
export function partFromParameter<T extends object, K extends Key>(object: T, key: K): void {
  const parted = object instanceof ArgumentsObject ? getSlot<Parted | undefined>(object, "parted") : undefined;
  if (parted !== undefined && typeof key !== "symbol" && isNumericKey(key) && !hasOwn(parted, Number(key)))
    parted[Number(key)] = getProperty(object, Number(key));
}

export function readParameter<T extends ArgumentsObject>(object: T, position: number): unknown {
  const parted = getSlot<Parted>(object, "parted");
  return hasOwn(parted, position) ? parted[position] : getProperty(object, position);
}

export function writeParameter<T extends ArgumentsObject, V>(object: T, position: number, value: V): void {
  const parted = getSlot<Parted>(object, "parted");
  putOwn(isFrozen(object) || hasOwn(parted, position) ? parted : object, position, value);
}
