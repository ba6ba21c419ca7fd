// What decorators are lowered to under `experimentalDecorators`.
import { getProperty, type Key } from "../intrinsics.ts";
import { defineProperty, descriptorOf } from "./model/descriptors.ts";

type Decorator = (target: unknown, key?: Key, detail?: unknown) => unknown;

/** Gives the class that takes the name. */
export function decorateClass<C>(decorators: (Decorator | undefined)[], target: C): unknown {
  let result: unknown = target;
  for (let index = decorators.length - 1; index >= 0; index--) result = decorators[index]?.(result) || result;
  return result;
}

/** A field has no descriptor, though a decorator may give it one. */
export function decorateMember<H extends object, K extends Key>(
  decorators: (Decorator | undefined)[],
  holder: H,
  key: K,
  isField: boolean,
): void {
  let descriptor: unknown = isField ? undefined : descriptorOf(holder, key);
  for (let index = decorators.length - 1; index >= 0; index--)
    descriptor = decorators[index]?.(holder, key, descriptor) || descriptor;
  if (descriptor) defineProperty(holder, key, descriptor);
}

export function parameterDecorator<D extends Decorator>(decorator: D, position: number): Decorator {
  return (target, key) => void decorator(target, key, position);
}

/** Types are recorded only if the program has given `Reflect` this function. */
export function metadataDecorator<V>(name: string, value: V): unknown {
  const record = getProperty(Reflect, "metadata");
  return typeof record === "function" ? record(name, value) : undefined;
}
