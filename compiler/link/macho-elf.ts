// Reads as much of a linked ELF executable as the Mach-O writer needs.
import { viewOf } from "./macho-format.ts";

export interface ElfSection {
  name: string;
  address: number;
  size: number;
  alignment: number;
  /** Undefined for a section that starts as zeroes and takes no room in the file. */
  contents: Uint8Array | undefined;
}

export interface ElfExecutable {
  machine: number;
  entry: number;
  /** The non-empty sections that are in memory when the program runs. */
  sections: ElfSection[];
}

const ELF_MAGIC = 0x7f454c46;
const SECTION_TYPE_NO_BITS = 8;
const SECTION_FLAG_ALLOCATED = 2;

export function readElf(bytes: Uint8Array): ElfExecutable {
  const view = viewOf(bytes);
  if (bytes.length < 64 || view.getUint32(0) !== ELF_MAGIC) throw new Error("the linker did not write an ELF file");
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
      alignment: word(at + 16 + 4 * wordSize),
    };
  });
  const names = bytes.subarray(headers[half(tableFields + 4)]?.offset);

  const sections = headers
    .filter(({ flags, size }) => (flags & SECTION_FLAG_ALLOCATED) !== 0 && size > 0)
    .map(({ nameOffset, type, address, offset, size, alignment }) => ({
      name: new TextDecoder().decode(names.subarray(nameOffset, names.indexOf(0, nameOffset))),
      address,
      size,
      alignment,
      contents: type === SECTION_TYPE_NO_BITS ? undefined : bytes.subarray(offset, offset + size),
    }));
  return { machine: half(18), entry: word(24), sections };
}
