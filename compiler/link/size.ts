// Reads lld's link map to tell which source file each byte of an executable came from.
import { basename } from "node:path";
import type { ObjectFile } from "./objects.ts";
import type { FinalSize } from "./toolchain.ts";

export interface SizeEntry {
  component: string;
  source: string;
  bytes: number;
}

/** ld.lld: address, load address, size, alignment, `object:(section)`. Zero-filled sections take no room. */
function elfPieces(map: string, finalSize: FinalSize): [object: string, bytes: number][] {
  return [
    ...map.matchAll(/^ *(\w+) +\w+ +(\w+) +\d+ +(.+):\((?!\.s?bss|COMMON|\.comment|\.note|\.rela|\.debug)/gm),
  ].map(([, address, size, object]) => [object, finalSize(Number.parseInt(address, 16), Number.parseInt(size, 16))]);
}

/** ld64.lld: numbered objects, then sections, then a line for each symbol with its size and its object's number. */
function machOPieces(map: string): [object: string, bytes: number][] {
  const objects = [...map.matchAll(/^\[ *\d+\] (.+)$/gm)].map((match) => match[1]);
  const zeroFilled = [...map.matchAll(/^(0x\w+)\s+0x\w+\s+__DATA\s+__(?:bss|common)$/gm)].map(([, at]) => Number(at));
  return [...map.matchAll(/^(0x\w+)\s+(0x\w+)\s+\[ *(\d+)\]/gm)]
    .filter((match) => Number(match[1]) < Math.min(...zeroFilled))
    .map((match) => [objects[Number(match[3])], Number(match[2])]);
}

export function attributeSizes(
  map: string,
  objects: ObjectFile[],
  finalSize: FinalSize = (_, size) => size,
): SizeEntry[] {
  const totals = new Map<string, number>();
  for (const [object, bytes] of map.startsWith("# Path") ? machOPieces(map) : elfPieces(map, finalSize)) {
    totals.set(basename(object), (totals.get(basename(object)) ?? 0) + bytes);
  }
  return objects
    .map(({ path, component, source }) => ({
      component: component.name,
      source: source.path,
      bytes: totals.get(basename(path)) ?? 0,
    }))
    .filter(({ bytes }) => bytes > 0);
}
