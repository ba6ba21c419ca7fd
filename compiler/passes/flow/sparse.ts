// Finds the arrays that must be ready for a key that is no index, or for an index or a length far past their end.
//
// Being ready costs each access a test. In JavaScript, that is paid wherever the flows do not rule such a store out.
// Checked TypeScript and the library pay only for a store that is sure to be one, and the former for a string as a key.
import type { Instruction } from "../../ir/ir.ts";
import { isIndexName } from "../../ir/names.ts";
import { MAX_DENSE_LENGTH, MIN_SPARSE_INDEX } from "../../lib/constants.ts";
import { ANY_STRING, constantOf, type Flow, FRACTION, isOnly, may, NEGATIVE_ZERO, NUMBER, RANGE } from "./flow.ts";
import type { HeapObject } from "./heap.ts";
import { raise } from "./storage.ts";
import type { World } from "./world.ts";

/** The library's general operations work for code of any kind. */
function isUnchecked(store: Instruction): boolean {
  const { isLibrary, isTyped } = store.site.source;
  return isLibrary ? "reach" in store && store.reach !== "record" : !isTyped;
}

function isOdd(store: Instruction, key: Flow): boolean {
  const isUsual = isOnly(key, RANGE | NEGATIVE_ZERO) && key.low >= 0 && key.high < MIN_SPARSE_INDEX;
  if (key.strings.some((name) => isIndexName(name) && Number(name) >= MIN_SPARSE_INDEX)) return true;
  if (key.kinds & ANY_STRING && !store.site.source.isLibrary) return true;
  if (isUnchecked(store)) return !isUsual && (key.kinds & ~ANY_STRING) !== 0;
  return constantOf(key) !== undefined && may(key, NUMBER) && (!isUsual || may(key, FRACTION));
}

export function noteKey(world: World, store: Instruction, arrays: readonly HeapObject[], key: Flow): void {
  for (const array of arrays) if (array.elements && isOdd(store, key)) raise(world, array, "mayBeSparse");
}

export function noteLength(world: World, store: Instruction, array: HeapObject, length: Flow): void {
  const isGreat = isUnchecked(store)
    ? !isOnly(length, NUMBER) || length.high > MAX_DENSE_LENGTH
    : may(length, RANGE) && length.low > MAX_DENSE_LENGTH;
  if (isGreat) raise(world, array, "mayBeSparse");
}

export function mayBeSparse(world: World, array: HeapObject): boolean {
  world.read(array.shape);
  return array.mayBeSparse;
}
