// PowerPC takes two instructions to reach a global: one for each half of its address. The compiler leaves r2 and r13
// unused, so we point them at the two busiest 64 KiB of data, where one instruction is then enough.
import type { ElfReference } from "../macho-elf.ts";
import { highAdjusted, opcodeOf, RELOCATION_HIGH, RELOCATION_LOW } from "./code.ts";

const REGISTERS = [13, 2];
const REACH = 0x8000;
/** The two halves may name different bytes of one aligned object, so addresses this close share a fate. */
const GRANULE = 64;
const OPCODE_ADD = 14;
const OPCODE_ADD_HIGH = 15;
/** addi, and the loads and stores that leave their base register alone. */
const REBASABLE = [OPCODE_ADD, 32, 34, 36, 38, 40, 42, 44, 48, 50, 52, 54];
const BASE_FIELD = 0x1f0000;

/** The centres of the two windows that together hold the most of these sorted granules. */
function busiestBases(granules: number[]): number[] {
  let last = 0;
  const ends = granules.map((first) => {
    while (last < granules.length && (granules[last] - first) * GRANULE < 2 * REACH) last++;
    return last;
  });
  const countFrom = (first: number): number => (ends[first] ?? first) - first;
  // For each position, the start of the best window from there on.
  const bestFrom = [...granules.keys(), granules.length];
  for (let at = granules.length - 1; at >= 0; at--)
    if (countFrom(bestFrom[at + 1]) > countFrom(at)) bestFrom[at] = bestFrom[at + 1];
  const totalFrom = (first: number): number => countFrom(first) + countFrom(bestFrom[ends[first]]);
  const lower = ends.reduce((best, _, first) => (totalFrom(first) > totalFrom(best) ? first : best), 0);
  return [lower, bestFrom[ends[lower]]].map((first) => (granules[first] ?? 0) * GRANULE + REACH);
}

/**
 * Rewrites `words`, which start at `start`, leaving undefined for each removed instruction. `references` are the
 * code's to data. Returns the instructions that must run first.
 */
export function useBaseRegisters(words: (number | undefined)[], start: number, references: ElfReference[]): number[] {
  const indexOf = ({ address }: ElfReference): number => (address - start) >> 2;
  const granuleOf = ({ target }: ElfReference): number => Math.floor(target / GRANULE);
  const canRewrite = (reference: ElfReference): boolean => {
    const word = words[indexOf(reference)] ?? 0;
    const hasBase = (word & BASE_FIELD) !== 0;
    if (reference.type === RELOCATION_HIGH) return opcodeOf(word) === OPCODE_ADD_HIGH && !hasBase;
    return reference.type === RELOCATION_LOW && REBASABLE.includes(opcodeOf(word)) && hasBase;
  };
  const pinned = new Set(references.filter((reference) => !canRewrite(reference)).map(granuleOf));
  let left = references.filter((reference) => !pinned.has(granuleOf(reference)));

  const highHalves = left.filter(({ type }) => type === RELOCATION_HIGH);
  const bases = busiestBases(highHalves.map(granuleOf).sort((a, b) => a - b));

  return REGISTERS.flatMap((register, nth) => {
    const base = bases[nth];
    const isNear = ({ target }: ElfReference): boolean => target >= base - REACH && target < base + REACH;
    for (const reference of left.filter(isNear)) {
      const operation = (words[indexOf(reference)] ?? 0) & ~(BASE_FIELD | 0xffff);
      const rebased = operation | (register << 16) | ((reference.target - base) & 0xffff);
      words[indexOf(reference)] = reference.type === RELOCATION_HIGH ? undefined : rebased >>> 0;
    }
    left = left.filter((reference) => !isNear(reference));
    return [
      (OPCODE_ADD_HIGH << 26) | (register << 21) | highAdjusted(base),
      (OPCODE_ADD << 26) | (register << 21) | (register << 16) | (base & 0xffff),
    ];
  });
}
