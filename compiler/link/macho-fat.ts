// Joins thin Mach-O files into one universal file.
import { FAT_ENTRY_SIZE, FAT_HEADER_SIZE, MAGIC_FAT, readThinHeader, roundUp, viewOf } from "./macho-format.ts";

/** Slices are mapped in place, and arm64 has 16 KiB pages. */
const ALIGNMENT_LOG2 = 14;

/** Copies each slice unchanged, since arm64's signature covers every byte. */
export function joinMachO(slices: readonly Uint8Array[]): Uint8Array {
  let end = FAT_HEADER_SIZE + slices.length * FAT_ENTRY_SIZE;
  const entries = slices.map((bytes) => {
    const header = readThinHeader(bytes);
    if (header === undefined) throw new Error("a slice of a universal file must be a thin Mach-O file");
    const offset = roundUp(end, 2 ** ALIGNMENT_LOG2);
    end = offset + bytes.length;
    return { ...header, offset, bytes };
  });
  if (new Set(entries.map((entry) => entry.cpuType)).size < entries.length) {
    throw new Error("a universal file holds each architecture once");
  }

  const file = new Uint8Array(end);
  const words = [MAGIC_FAT, entries.length];
  for (const { cpuType, cpuSubtype, offset, bytes } of entries) {
    words.push(cpuType, cpuSubtype, offset, bytes.length, ALIGNMENT_LOG2);
    file.set(bytes, offset);
  }
  for (const [index, word] of words.entries()) viewOf(file).setUint32(index * 4, word);
  return file;
}
