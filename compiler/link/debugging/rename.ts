// Gives functions and variables their TypeScript names in a linked ELF file, which C would not let them have.
import type { ElfExecutable } from "../macho-elf.ts";

/** Overwrites each name in place, and leaves zeroes after it. */
export function rename({ nameTables }: ElfExecutable, names: Record<string, string>): void {
  const shownFor = new Map(Object.entries(names));
  for (const table of nameTables) {
    const bytes = Buffer.from(table.buffer, table.byteOffset, table.length);
    // An optimiser marks a part or a copy of a function with a suffix.
    for (const { 0: whole, 1: name, index } of bytes
      .toString("latin1")
      .matchAll(/(?<=^|\0)(\w+)(?:\.[\w.]+)?(?=\0)/g)) {
      const shown = shownFor.get(name);
      if (shown !== undefined) bytes.fill(0, index, index + whole.length).write(shown, index);
    }
  }
}
