/** @name memoryUsage */

import { heapBytes } from "../../system/limits.ts";
import { ts_target_is_mac } from "../../system/native/machine.ts";
import { ts_process_peak_memory } from "../../system/native/process.ts";
import { linuxKilobytes } from "../os/linux.ts";

interface MemoryUsage {
  rss: number;
  heapTotal: number;
  heapUsed: number;
  external: number;
  arrayBuffers: number;
}

/** Without Mach calls, a Mac tells only the peak, and its early releases not even that. */
export function rss(): number {
  return ts_target_is_mac() ? Math.max(ts_process_peak_memory(), heapBytes()) : linuxKilobytes("self/status", "VmRSS");
}

/** Buffers are in the heap, so nothing is external. */
export function $call(): MemoryUsage {
  const heap = heapBytes();
  return { rss: rss(), heapTotal: heap, heapUsed: heap, external: 0, arrayBuffers: 0 };
}
