// Keeps views in step with a buffer that is resized or detached.
//
// A view holds its own length and address, so that reaching an element needs nothing of the buffer. In a program that
// can change a buffer at all, each buffer therefore lists its views, weakly, and tells them of a change. The memory
// under a view never gets smaller, so code that measured the view earlier may read old elements, but nothing else.

import {
  ts_table_add,
  ts_table_key,
  ts_table_position_after,
  ts_table_seek,
  ts_table_size,
} from "../collections/table.ts";
import { ts_weak_table_new } from "../collections/weak.ts";
import { getSlot, type Handle, mayBeTrue, recall, remember, setSlot } from "../intrinsics.ts";
import type { ArrayBuffer } from "./array-buffer.ts";
import { ts_collect, ts_heap_bytes } from "./native.ts";
import type { TypedArray } from "./typed-array.ts";

const FEW_VIEWS = 16;
/** A collection takes about as long as refitting this many views, and one more for every few bytes of the heap. */
const COLLECTION_COST = 20_000;

let hasChanged = false;
let refitsSinceCollection = 0;

export function buffersMayChange(): boolean {
  return mayBeTrue(hasChanged);
}

export function follow<V extends TypedArray, B extends ArrayBuffer>(view: V, buffer: B): void {
  const views = getSlot<Handle | undefined>(buffer, "views") ?? ts_weak_table_new(false);
  setSlot(buffer, "views", views);
  ts_table_add(views, remember(buffer, "view", view));
}

/** A loop that makes a view and then resizes would take quadratic time if its dead views were left to pile up. */
function shedDeadViews(count: number): void {
  if (count > FEW_VIEWS) refitsSinceCollection += count;
  if (refitsSinceCollection < COLLECTION_COST + ts_heap_bytes() / 4) return;
  refitsSinceCollection = 0;
  ts_collect();
}

export function refitViews<B extends ArrayBuffer>(buffer: B): void {
  hasChanged = true;
  const views = getSlot<Handle | undefined>(buffer, "views");
  if (views === undefined) return;
  shedDeadViews(ts_table_size(views));
  for (let index = ts_table_seek(views, 0); index >= 0; ) {
    const next = ts_table_position_after(views, index);
    recall<TypedArray>(buffer, "view", ts_table_key(views, index)).refit(buffer);
    index = ts_table_seek(views, next);
  }
}

export function refuseDetached(): never {
  throw new TypeError("The ArrayBuffer is detached, or too short for its view");
}
