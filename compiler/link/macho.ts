// Rewrites an ELF file linked by targets/darwin/sdk/static/link.ld as a static Mach-O executable.
// Addresses do not change, so nothing is relocated: the file is the memory image, with the header in front.
import type { ElfExecutable, ElfSection } from "./macho-elf.ts";
import { cpuTypes, MAGIC_32, MAGIC_64, roundUp, viewOf } from "./macho-format.ts";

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
const COMMAND_UNIX_THREAD = 5;
const [READ, WRITE, EXECUTE] = [1, 2, 4];
const SECTION_ZERO_FILL = 1;
const SECTION_INSTRUCTIONS = 0x80000400;

interface Segment {
  name: string;
  address: number;
  memorySize: number;
  /** From the start of the file. */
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
  return { name, address, memorySize: roundUp(endOf(sections) - address, PAGE_SIZE), fileSize, protection, sections };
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
    { name: "__PAGEZERO", address: 0, memorySize: imageBase, fileSize: 0, protection: 0, sections: [] },
    // Kernels from 10.4 on read a whole page of the file before anything else.
    segmentOf("__TEXT", READ | EXECUTE, text, Math.max(endOf(text) - imageBase, PAGE_SIZE)),
    segmentOf("__DATA", READ | WRITE, [zeroes], 0),
  ];
}

function segmentCommand(processor: Processor, segment: Segment): number[] {
  const fields = new Fields(processor)
    .name(segment.name)
    .words(segment.address, segment.memorySize, 0, segment.fileSize)
    .uint32(segment.protection === 0 ? 0 : READ | WRITE | EXECUTE, segment.protection, segment.sections.length, 0);
  // The kernel ignores sections; they let otool and llvm-objdump tell code from data.
  for (const { name, address, size, alignment, contents } of segment.sections) {
    const offset = contents === undefined ? 0 : address - segment.address;
    const flags = contents === undefined ? SECTION_ZERO_FILL : name === ".text" ? SECTION_INSTRUCTIONS : 0;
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

export interface Extras {
  /** Read-only bytes to put at the end of the image, where the SDK's `__appendix` finds them. */
  appendix?: Uint8Array;
}

export function elfToMachO({ machine, entry, sections }: ElfExecutable, { appendix }: Extras = {}): Uint8Array {
  const processor = processorsByElfMachine[machine];
  if (processor === undefined) throw new Error(`ELF machine ${machine} is not PowerPC, i386 or x86_64`);
  const firstAddress = Math.min(...sections.map((section) => section.address));
  const imageBase = firstAddress - (firstAddress % PAGE_SIZE);
  const segments = layOut(sections, imageBase, appendix);
  const commands = [...segments.map((segment) => segmentCommand(processor, segment)), threadCommand(processor, entry)];
  const header = headerOf(processor, commands);
  if (imageBase + header.length > firstAddress) throw new Error("the link script left no room for the Mach-O header");

  const file = new Uint8Array(Math.max(...segments.map((segment) => segment.fileSize)));
  file.set(header);
  for (const { address, contents } of segments.flatMap((segment) => segment.sections)) {
    if (contents !== undefined) file.set(contents, address - imageBase);
  }
  return file;
}
