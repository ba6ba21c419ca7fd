// Rewrites an ELF file linked by targets/darwin/sdk/static/link.ld as a static Mach-O executable.
// Addresses do not change, so nothing is relocated: the file is the memory image, with the header in front.
import type { ElfExecutable, ElfSection } from "./macho-elf.ts";
import { cpuTypes, MAGIC_32, MAGIC_64, roundUp, viewOf } from "./macho-format.ts";
import type { NamedAddress } from "./macho-symbols.ts";

interface Processor {
  cpuType: number;
  cpuSubtype: number;
  wordSize: 4 | 8;
  little: boolean;
  /** The kernel's record of registers: its number, its length in words, and the place of the program counter. */
  thread: { flavor: number; length: number; entryIndex: number };
}

const processorsByElfMachine: Record<number, Processor> = {
  20: {
    cpuType: cpuTypes.ppc,
    cpuSubtype: 0,
    wordSize: 4,
    little: false,
    thread: { flavor: 1, length: 40, entryIndex: 0 },
  },
  3: {
    cpuType: cpuTypes.i386,
    cpuSubtype: 3,
    wordSize: 4,
    little: true,
    thread: { flavor: 1, length: 16, entryIndex: 10 },
  },
  62: {
    cpuType: cpuTypes.x86_64,
    // The high bit makes 10.4, which cannot run this slice, pass it over for i386.
    cpuSubtype: 0x80000003,
    wordSize: 8,
    little: true,
    thread: { flavor: 4, length: 21, entryIndex: 16 },
  },
};

const PAGE_SIZE = 4096;
const TYPE_EXECUTE = 2;
const FLAG_NO_UNDEFINED_SYMBOLS = 1;
const COMMAND_SEGMENT = { 4: 0x1, 8: 0x19 };
const COMMAND_SYMBOLS = 2;
const COMMAND_UNIX_THREAD = 5;
const [READ, WRITE, EXECUTE] = [1, 2, 4];
const SECTION_ZERO_FILL = 1;
const SECTION_INSTRUCTIONS = 0x80000400;
const SECTION_DEBUG = 0x02000000;
const SYMBOL_IN_SECTION = 0x0e;
/** Below this size, a page of padding is too much to pay for a segment that only tools read. */
const MIN_PADDED_SIZE = 16 * PAGE_SIZE;

interface Segment {
  name: string;
  address: number;
  memorySize: number;
  fileOffset: number;
  fileSize: number;
  protection: number;
  sections: ElfSection[];
}

/** Encodes header fields in one processor's byte order and word size. */
class Fields {
  readonly bytes: number[] = [];
  readonly processor: Processor;

  constructor(processor: Processor) {
    this.processor = processor;
  }

  uint32(...values: number[]): this {
    for (const value of values) {
      const field = new Uint8Array(4);
      viewOf(field).setUint32(0, value, this.processor.little);
      this.bytes.push(...field);
    }
    return this;
  }

  /** Every address is below 4 GiB, and the one 64-bit processor is little-endian. */
  words(...values: number[]): this {
    return this.uint32(...values.flatMap((value) => (this.processor.wordSize === 8 ? [value, 0] : [value])));
  }

  name(text: string): this {
    this.bytes.push(...new TextEncoder().encode(text.padEnd(16, "\0")));
    return this;
  }

  /** The reserved field that ends a 64-bit header or section. */
  padding(): this {
    return this.processor.wordSize === 8 ? this.uint32(0) : this;
  }

  asCommand(command: number): number[] {
    return [...new Fields(this.processor).uint32(command, 8 + this.bytes.length).bytes, ...this.bytes];
  }
}

function endOf(sections: ElfSection[]): number {
  return Math.max(...sections.map(({ address, size }) => address + size));
}

function segmentOf(name: string, protection: number, sections: ElfSection[], fileSize: number): Segment {
  const address = sections[0].address - (sections[0].address % PAGE_SIZE);
  return {
    name,
    address,
    memorySize: roundUp(endOf(sections) - address, PAGE_SIZE),
    fileOffset: 0,
    fileSize,
    protection,
    sections,
  };
}

function layOut(sections: ElfSection[], imageBase: number, appendix: Uint8Array | undefined): Segment[] {
  const text = sections.filter(({ name }) => name === ".text" || name === ".const");
  const data = sections.filter(({ name }) => name === ".data" || name === ".bss");
  const stray = sections.find((section) => !text.includes(section) && !data.includes(section));
  if (stray !== undefined) {
    throw new Error(`section ${stray.name} is not supported: static Mac programs have no constructors or threads`);
  }
  const values = data.find(({ contents }) => contents !== undefined);
  if (values) text.push({ ...values, name: ".data_values", address: endOf(text), alignment: 1 });
  if (appendix)
    text.push({ name: ".traces", address: endOf(text), size: appendix.length, alignment: 1, contents: appendix });
  if (endOf(text) > data[0].address) throw new Error("the link script left no room for the table of stack traces");
  const zeroes = { ...data[0], name: ".bss", size: endOf(data) - data[0].address, contents: undefined };
  return [
    { name: "__PAGEZERO", address: 0, memorySize: imageBase, fileOffset: 0, fileSize: 0, protection: 0, sections: [] },
    // Kernels from 10.4 on read a whole page of the file before anything else.
    segmentOf("__TEXT", READ | EXECUTE, text, Math.max(endOf(text) - imageBase, PAGE_SIZE)),
    segmentOf("__DATA", READ | WRITE, [zeroes], 0),
  ];
}

function segmentCommand(processor: Processor, segment: Segment): number[] {
  const fields = new Fields(processor)
    .name(segment.name)
    .words(segment.address, segment.memorySize, segment.fileOffset, segment.fileSize)
    .uint32(segment.protection === 0 ? 0 : READ | WRITE | EXECUTE, segment.protection, segment.sections.length, 0);
  // The kernel ignores sections; they let otool and llvm-objdump tell code from data.
  for (const { name, address, size, alignment, contents } of segment.sections) {
    const offset = contents === undefined ? 0 : segment.fileOffset + address - segment.address;
    const sort = name === ".text" ? SECTION_INSTRUCTIONS : name.startsWith(".debug_") ? SECTION_DEBUG : 0;
    const flags = contents === undefined ? SECTION_ZERO_FILL : sort;
    fields.name(name.replace(".", "__")).name(segment.name).words(address, size);
    fields.uint32(offset, Math.log2(alignment), 0, 0, flags, 0, 0).padding();
  }
  return fields.asCommand(COMMAND_SEGMENT[processor.wordSize]);
}

function threadCommand(processor: Processor, entry: number): number[] {
  const { flavor, length, entryIndex } = processor.thread;
  return new Fields(processor)
    .uint32(flavor, (length * processor.wordSize) / 4)
    .words(...Array.from({ length }, (_, index) => (index === entryIndex ? entry : 0)))
    .asCommand(COMMAND_UNIX_THREAD);
}

function headerOf(processor: Processor, commands: number[][]): number[] {
  const body = commands.flat();
  const start = new Fields(processor)
    .uint32(processor.wordSize === 8 ? MAGIC_64 : MAGIC_32, processor.cpuType, processor.cpuSubtype, TYPE_EXECUTE)
    .uint32(commands.length, body.length, FLAG_NO_UNDEFINED_SYMBOLS)
    .padding();
  return [...start.bytes, ...body];
}

/** A segment for tools, which follows the others in memory and in the file. */
function trailingSegment(name: string, before: Segment[], parts: [name: string, contents: Uint8Array][]): Segment {
  let next = Math.max(...before.map(({ address, memorySize }) => address + memorySize));
  const sections = parts.map(([name, contents]) => {
    next += contents.length;
    return { name, address: next - contents.length, size: contents.length, alignment: 1, contents };
  });
  const segment = segmentOf(name, READ, sections, next - sections[0].address);
  return { ...segment, fileOffset: roundUp(fileSizeOf(before), PAGE_SIZE) };
}

function fileSizeOf(segments: Segment[]): number {
  return Math.max(...segments.map(({ fileOffset, fileSize }) => fileOffset + fileSize));
}

/** The records, and then the names. C's names have a leading underscore on a Mac, which tools take off. */
function symbolTable(processor: Processor, symbols: NamedAddress[], section: number): Uint8Array {
  const offsets = new Map<string, number>();
  const names = [Buffer.alloc(1)];
  const records = new Fields(processor);
  let size = 1;
  for (const { name, address } of symbols) {
    if (!offsets.has(name)) {
      offsets.set(name, size);
      names.push(Buffer.from(`_${name}\0`));
      size += names[names.length - 1].length;
    }
    records.uint32(offsets.get(name) as number).bytes.push(SYMBOL_IN_SECTION, section, 0, 0);
    records.words(address);
  }
  return Buffer.concat([Buffer.from(records.bytes), ...names]);
}

export interface Extras {
  /** Read-only bytes to put at the end of the image, where the SDK's `__appendix` finds them. */
  appendix?: Uint8Array;
  symbols?: NamedAddress[];
  /** Sections for a debugger, by their names in ELF. */
  dwarf?: Map<string, Uint8Array>;
}

export function elfToMachO(
  { machine, entry, sections }: ElfExecutable,
  { appendix, symbols, dwarf }: Extras = {},
): Uint8Array {
  const processor = processorsByElfMachine[machine];
  if (processor === undefined) throw new Error(`ELF machine ${machine} is not PowerPC, i386 or x86_64`);
  const firstAddress = Math.min(...sections.map((section) => section.address));
  const imageBase = firstAddress - (firstAddress % PAGE_SIZE);
  const segments = layOut(sections, imageBase, appendix);
  if (dwarf) segments.push(trailingSegment("__DWARF", segments, [...dwarf]));
  const codeSection = 1 + segments[1].sections.findIndex(({ name }) => name === ".text");
  const table = symbols ? symbolTable(processor, symbols, codeSection) : new Uint8Array();
  let tableOffset = symbols ? roundUp(fileSizeOf(segments), processor.wordSize) : fileSizeOf(segments);
  if (symbols && (dwarf || tableOffset >= MIN_PADDED_SIZE)) {
    segments.push({ ...trailingSegment("__LINKEDIT", segments, [["", table]]), sections: [] });
    tableOffset = segments[segments.length - 1].fileOffset;
  }
  const commands = [...segments.map((segment) => segmentCommand(processor, segment)), threadCommand(processor, entry)];
  if (symbols) {
    const recordsSize = symbols.length * (8 + processor.wordSize);
    const places = [tableOffset, symbols.length, tableOffset + recordsSize, table.length - recordsSize];
    commands.push(new Fields(processor).uint32(...places).asCommand(COMMAND_SYMBOLS));
  }
  const header = headerOf(processor, commands);
  if (imageBase + header.length > firstAddress) throw new Error("the link script left no room for the Mach-O header");

  const file = new Uint8Array(tableOffset + table.length);
  file.set(header);
  for (const segment of segments) {
    for (const { address, contents } of segment.sections)
      if (contents !== undefined) file.set(contents, segment.fileOffset + address - segment.address);
  }
  file.set(table, tableOffset);
  return file;
}
