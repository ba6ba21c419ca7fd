/** @header "core/heap.h" */
// Bounds for work that may run away, such as a script that the program interprets.

declare function ts_heap_bytes(): number;
declare function ts_collect(): void;
declare function ts_heap_limit(bytes: number): void;
declare function ts_heap_is_exhausted(): boolean;

export { ts_regexp_limit as limitBacktracking } from "../text/regexp-native.ts";
export {
  ts_collect as collectGarbage,
  ts_heap_bytes as heapBytes,
  ts_heap_is_exhausted as isHeapExhausted,
  ts_heap_limit as limitHeap,
};
