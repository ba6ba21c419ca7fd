// Reads as much of a linked ELF executable as the Mach-O writer and the tables of stack traces need.
import { viewOf } from "./macho-format.ts";

export interface ElfSection {
  name: string;
  address: number;
  size: number;
  alignment: number;
  /** Undefined for a section that starts as zeroes and takes no room in the file. */
  contents: Uint8Array | undefined;
}

/** A word that holds an address or part of one, which the linker has filled in already. */
export interface ElfReference {
  address: number;
  type: number;
  target: number;
  /** The name of the section that `target` is in or at the end of. */
  section: string | undefined;
}

export interface ElfSymbol {
  name: string;
  address: number;
  size: number;
  isFunction: boolean;
}

export interface ElfExecutable {
  machine: number;
  wordSize: 4 | 8;
  isLittleEndian: boolean;
  entry: number;
  /** The non-empty sections that are in memory when the program runs. */
  sections: ElfSection[];
  /** Empty unless a 32-bit file was linked with --emit-relocs. */
  references: ElfReference[];
  symbols: ElfSymbol[];
  /** The contents of the sections of DWARF, by name. */
  debugSections: Map<string, Uint8Array>;
  /** The bytes of the file that hold the names of symbols, and the names in DWARF. */
  nameTables: Uint8Array[];
}

export const MACHINE_PPC = 20;

const ELF_MAGIC = 0x7f454c46;
const SECTION_TYPE_SYMBOLS = 2;
const SECTION_TYPE_RELOCATIONS = 4;
const SECTION_TYPE_NO_BITS = 8;
const SECTION_FLAG_ALLOCATED = 2;
const SYMBOL_TYPE_FUNCTION = 2;

export function isElf(bytes: Uint8Array): boolean {
  return bytes.length >= 64 && viewOf(bytes).getUint32(0) === ELF_MAGIC;
}

export function readElf(bytes: Uint8Array): ElfExecutable {
  const view = viewOf(bytes);
  if (!isElf(bytes)) throw new Error("the linker did not write an ELF file");
  const wordSize = bytes[4] === 2 ? 8 : 4;
  const little = bytes[5] === 1;
  const half = (at: number): number => view.getUint16(at, little);
  const word = (at: number): number =>
    wordSize === 8 ? Number(view.getBigUint64(at, little)) : view.getUint32(at, little);

  const tableOffset = word(24 + 2 * wordSize);
  const tableFields = 34 + 3 * wordSize;
  const headers = Array.from({ length: half(tableFields + 2) }, (_, index) => {
    const at = tableOffset + index * half(tableFields);
    return {
      nameOffset: view.getUint32(at, little),
      type: view.getUint32(at + 4, little),
      flags: word(at + 8),
      address: word(at + 8 + wordSize),
      offset: word(at + 8 + 2 * wordSize),
      size: word(at + 8 + 3 * wordSize),
      link: view.getUint32(at + 8 + 4 * wordSize, little),
      subject: view.getUint32(at + 12 + 4 * wordSize, little),
      alignment: word(at + 16 + 4 * wordSize),
    };
  });
  const decoder = new TextDecoder();
  const nameAt = (table: number, offset: number): string => {
    const start = headers[table].offset + offset;
    return decoder.decode(bytes.subarray(start, bytes.indexOf(0, start)));
  };
  const sectionNames = headers.map(({ nameOffset }) => nameAt(half(tableFields + 4), nameOffset));

  const table = headers.find(({ type }) => type === SECTION_TYPE_SYMBOLS) ?? { offset: 0, size: 0, link: 0 };
  const symbolSize = 8 + 2 * wordSize;
  const symbols = Array.from({ length: table.size / symbolSize }, (_, index) => {
    const at = table.offset + symbolSize * index;
    const isFunction = (bytes[at + (wordSize === 4 ? 12 : 4)] & 15) === SYMBOL_TYPE_FUNCTION;
    const name = nameAt(table.link, view.getUint32(at, little));
    return { name, address: word(at + wordSize), size: word(at + 2 * wordSize), isFunction };
  });
  const references = headers
    .filter(
      ({ type, subject }) =>
        wordSize === 4 && type === SECTION_TYPE_RELOCATIONS && headers[subject].flags & SECTION_FLAG_ALLOCATED,
    )
    .flatMap(({ offset, size }) => Array.from({ length: size / 12 }, (_, index) => offset + 12 * index))
    .map((at) => {
      const symbol = table.offset + 16 * (word(at + 4) >>> 8);
      const target = (word(symbol + 4) + word(at + 8)) >>> 0;
      return { address: word(at), type: word(at + 4) & 0xff, target, section: sectionNames[half(symbol + 14)] };
    });

  const sections = headers
    .map((header, index) => ({ ...header, name: sectionNames[index] }))
    .filter(({ flags, size }) => (flags & SECTION_FLAG_ALLOCATED) !== 0 && size > 0)
    .map(({ name, type, address, offset, size, alignment }) => ({
      name,
      address,
      size,
      alignment,
      contents: type === SECTION_TYPE_NO_BITS ? undefined : bytes.subarray(offset, offset + size),
    }));
  const all = headers.map(
    ({ offset, size }, index) => [sectionNames[index], bytes.subarray(offset, offset + size)] as const,
  );
  const debugSections = new Map(all.filter(([name]) => name.startsWith(".debug_")));
  const nameTables = all.filter(([name]) => name === ".strtab" || name === ".debug_str").map(([, table]) => table);
  return {
    machine: half(18),
    wordSize,
    isLittleEndian: little,
    entry: word(24),
    sections,
    references,
    symbols,
    debugSections,
    nameTables,
  };
}
