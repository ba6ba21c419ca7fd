// Chooses the symbols of a static Mach-O file, from which a crash log or `sample` takes the names of functions.
import type { ElfSymbol } from "./macho-elf.ts";

export interface NamedAddress {
  name: string;
  address: number;
}

/** Stands for a stretch of the library and the runtime, which a tool would else take for the function before it. */
const OTHER_CODE = "tsc2c_runtime";

/** In order of address. `names` has those of the user's functions, and the rest are only named if `isFull`. */
export function chooseSymbols(symbols: ElfSymbol[], names: Record<string, string>, isFull: boolean): NamedAddress[] {
  const shownFor = new Map(Object.entries(names));
  const named = symbols
    .filter(({ isFunction, size }) => isFunction && size > 0)
    .sort((a, b) => a.address - b.address)
    .map(({ name, address }) => ({ address, name: shownFor.get(name.split(".")[0]) ?? (isFull ? name : OTHER_CODE) }));
  return named.filter(({ name }, position) => name !== OTHER_CODE || named[position - 1]?.name !== OTHER_CODE);
}
