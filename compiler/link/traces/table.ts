// Packs the table that runtime-c/core/trace.c searches for a return address.
//
// All in it are numbers of seven bits to a byte. The first is the distance from the lowest return address to
// `ts_capture_trace`, so that the table holds wherever the program is loaded. Blocks follow, each with the span of
// addresses that it covers and its length in bytes, and a span of 0 ends them. With as many blocks as one has entries,
// a search takes time in proportion to the root of the size.
//
// An entry stands for neighbouring calls that are alike. It has its span, then the words in its C frame times eight
// plus the number of its frames, and then each frame as a step from the one before in the block.
import { packedNumber } from "../../low/packing.ts";
import type { ElfExecutable } from "../macho-elf.ts";
import type { TracedCall } from "./calls.ts";

/** From this many frames on, their number follows by itself. */
const LONG_DEPTH = 7;
const MIN_BLOCK_ENTRIES = 16;

function packBlock(entries: TracedCall[], end: number): number[] {
  let previous = 0;
  const numbers = entries.flatMap(({ returnAddress, frames, frameWords }, position) => {
    const steps = frames.map((frame) => {
      const step = frame - previous;
      previous = frame;
      return step < 0 ? -2 * step - 1 : 2 * step;
    });
    const span = (entries[position + 1]?.returnAddress ?? end) - returnAddress;
    const shape = 8 * frameWords + Math.min(frames.length, LONG_DEPTH);
    return [span, shape, ...(frames.length >= LONG_DEPTH ? [frames.length] : []), ...steps];
  });
  const bytes = numbers.flatMap(packedNumber);
  return [...packedNumber(end - entries[0].returnAddress), ...packedNumber(bytes.length), ...bytes];
}

export function packTraceTable(calls: TracedCall[], { symbols }: ElfExecutable): number[] {
  const origin = symbols.find(({ name }) => name === "ts_capture_trace")?.address;
  if (origin === undefined || calls.length === 0) return [0, 0, 0];
  const all = [{ ...calls[0], returnAddress: Math.min(origin, calls[0].returnAddress) }, ...calls.slice(1)];
  const keys = all.map(({ frames, frameWords }) => `${frames} ${frameWords}`);
  const entries = all.filter((_, position) => keys[position] !== keys[position - 1]);
  const perBlock = Math.max(MIN_BLOCK_ENTRIES, Math.ceil(Math.sqrt(entries.length)));
  const blocks = Array.from({ length: Math.ceil(entries.length / perBlock) }, (_, block) => {
    const end = entries[(block + 1) * perBlock]?.returnAddress ?? all[all.length - 1].returnAddress + 1;
    return packBlock(entries.slice(block * perBlock, (block + 1) * perBlock), end);
  });
  return [...packedNumber(origin - entries[0].returnAddress), ...blocks.flat(), 0, 0];
}
