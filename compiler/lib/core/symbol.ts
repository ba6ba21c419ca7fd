// The `Symbol` namespace.

import type { AsString } from "../intrinsics.ts";
import { SymbolMethods } from "./symbol-methods.ts";

export { SymbolMethods as prototype };

export const asyncDispose = Symbol.asyncDispose;
export const asyncIterator = Symbol.asyncIterator;
export const dispose = Symbol.dispose;
export const hasInstance = Symbol.hasInstance;
export const isConcatSpreadable = Symbol.isConcatSpreadable;
export const iterator = Symbol.iterator;
export const match = Symbol.match;
export const matchAll = Symbol.matchAll;
export const metadata = Symbol.metadata;
export const replace = Symbol.replace;
export const search = Symbol.search;
export const species = Symbol.species;
export const split = Symbol.split;
export const toPrimitive = Symbol.toPrimitive;
export const toStringTag = Symbol.toStringTag;
export const unscopables = Symbol.unscopables;

const registry: Record<string, symbol | undefined> = Object.create(null);

/**
 * @name Symbol
 * @specialize
 */
export function call(description?: AsString): symbol {
  return new SymbolMethods(description) as unknown as symbol;
}

/**
 * @name for
 * @specialize
 */
function registered(key: AsString): symbol {
  const symbol = registry[key] ?? call(key);
  registry[key] = symbol;
  return symbol;
}

export { registered as for };

export function keyFor<T>(symbol: T): string | undefined {
  if (typeof symbol !== "symbol") throw new TypeError("Symbol.keyFor needs a symbol");
  const { description } = symbol;
  return description !== undefined && registry[description] === symbol ? description : undefined;
}
