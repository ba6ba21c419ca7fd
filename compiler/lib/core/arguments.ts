// The `arguments` of a function that lets other code see it.

import { elementAt, pushElement, putOwn } from "../intrinsics.ts";
import { ObjectMethods } from "./object-methods.ts";

/**
 * @name Object
 * @distinct
 */
export class ArgumentsObject extends ObjectMethods {
  length: number;

  constructor(length: number) {
    super();
    this.length = length;
  }

  /** @own */
  [Symbol.iterator](): Iterator<unknown> {
    return Array.prototype.values.call(this);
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
