// Reads the numbers and texts that DWARF is made of. Only version 4 is read, which is what the build asks clang for.
import type { ElfExecutable } from "../macho-elf.ts";
import { viewOf } from "../macho-format.ts";

export const DWARF_VERSION = 4;

export class Cursor {
  position: number;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private readonly executable: ElfExecutable;

  constructor(executable: ElfExecutable, section: string, position = 0) {
    this.executable = executable;
    this.bytes = executable.debugSections.get(section) ?? new Uint8Array();
    this.view = viewOf(this.bytes);
    this.position = position;
  }

  fixed(size: number): number {
    const { view, position } = this;
    const { isLittleEndian } = this.executable;
    this.position += size;
    if (size === 1) return this.bytes[position];
    if (size === 2) return view.getUint16(position, isLittleEndian);
    return size === 4 ? view.getUint32(position, isLittleEndian) : Number(view.getBigUint64(position, isLittleEndian));
  }

  address(): number {
    return this.fixed(this.executable.wordSize);
  }

  /** Seven bits to a byte, lowest first. */
  packed(isSigned = false): number {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.fixed(1);
      value += (byte & 127) * scale;
      if (!(byte & 128)) return isSigned && byte & 64 ? value - 128 * scale : value;
    }
  }

  skip(count: number): number {
    this.position += count;
    return 0;
  }

  text(): string {
    const [start, end] = [this.position, this.bytes.indexOf(0, this.position)];
    this.position = end + 1;
    return Buffer.from(this.bytes.buffer, this.bytes.byteOffset + start, end - start).toString();
  }

  /** Goes through a section of parts that each start with their length, and stands just after that length. */
  *parts(): Generator<{ start: number; end: number }> {
    while (this.position < this.bytes.length) {
      const start = this.position;
      const end = this.fixed(4) + this.position;
      yield { start, end };
      this.position = end;
    }
  }
}

/** Told that the code from `start` up to `end` has some value. */
export type RangeVisitor<Value> = (start: number, end: number, value: Value) => void;
