// Reads from .debug_info which functions clang inlined, where their code went, and from which lines they were called.
import { memoize } from "../../memoize.ts";
import type { ElfExecutable } from "../macho-elf.ts";
import { Cursor, DWARF_VERSION, type RangeVisitor } from "./cursor.ts";

export interface InlinedCall {
  callee: string;
  line: number;
}

const TAG = { unit: 0x11, inlined: 0x1d, function: 0x2e };
const ATTRIBUTE = { name: 0x03, start: 0x11, length: 0x12, origin: 0x31, ranges: 0x55, line: 0x59 };

/** The size of each form of value that has a fixed one. */
const FORM_SIZES: Record<number, number> = { 5: 2, 6: 4, 7: 8, 11: 1, 12: 1, 14: 4, 16: 4, 17: 1, 18: 2, 19: 4, 23: 4 };
const FORM = { address: 1, text: 8, block: 10, signed: 13, packed: 15, expression: 24, present: 25 };

interface Abbreviation {
  tag: number;
  fields: [attribute: number, form: number][];
}

function readAbbreviations(cursor: Cursor): Abbreviation[] {
  const all: Abbreviation[] = [];
  for (let code = cursor.packed(); code !== 0; code = cursor.packed()) {
    all[code] = { tag: cursor.packed(), fields: [] };
    cursor.skip(1);
    for (let field = [cursor.packed(), cursor.packed()]; field[0] !== 0; field = [cursor.packed(), cursor.packed()])
      all[code].fields.push([field[0], field[1]]);
  }
  return all;
}

function readValue(cursor: Cursor, form: number): number {
  if (form in FORM_SIZES) return cursor.fixed(FORM_SIZES[form]);
  if (form === FORM.address) return cursor.address();
  if (form === FORM.packed || form === FORM.signed) return cursor.packed(form === FORM.signed);
  if (form === FORM.expression || form === FORM.block)
    return cursor.skip(form === FORM.block ? cursor.fixed(1) : cursor.packed());
  if (form === FORM.text) return cursor.text().length;
  if (form === FORM.present) return 1;
  throw new Error(`DWARF form ${form} is not supported`);
}

type Entry = Record<number, number>;

/** In code that it dropped, the linker leaves 0 as a start, and 1 as both ends of a listed range. */
function rangesOf(executable: ElfExecutable, entry: Entry, unitStart: number): [number, number][] {
  const start = entry[ATTRIBUTE.start];
  if (start !== undefined) return start === 0 ? [] : [[start, start + entry[ATTRIBUTE.length]]];
  const cursor = new Cursor(executable, ".debug_ranges", entry[ATTRIBUTE.ranges]);
  const ranges: [number, number][] = [];
  for (let base = unitStart; ; ) {
    const [from, to] = [cursor.address(), cursor.address()];
    if (from === 0 && to === 0) return ranges;
    if (from >= 2 ** 32 - 1) base = to;
    else ranges.push([base + from, base + to]);
  }
}

/** A call comes before those that were inlined into it. */
export function visitInlinedCalls(executable: ElfExecutable, visit: RangeVisitor<InlinedCall>): void {
  const cursor = new Cursor(executable, ".debug_info");
  const names = new Map<number, string>();
  const nameAt = (offset: number): string =>
    memoize(names, offset, () => new Cursor(executable, ".debug_str", offset).text());
  for (const { start, end } of cursor.parts()) {
    if (cursor.fixed(2) !== DWARF_VERSION) continue;
    const abbreviations = readAbbreviations(new Cursor(executable, ".debug_abbrev", cursor.fixed(4)));
    cursor.skip(1);
    const [functionNames, calls] = [new Map<number, number>(), [] as Entry[]];
    let unit: Entry = {};
    while (cursor.position < end) {
      const offset = cursor.position - start;
      const abbreviation = abbreviations[cursor.packed()];
      if (abbreviation === undefined) continue;
      const entry: Entry = {};
      for (const [attribute, form] of abbreviation.fields) entry[attribute] = readValue(cursor, form);
      if (abbreviation.tag === TAG.unit) unit = entry;
      else if (abbreviation.tag === TAG.function) functionNames.set(offset, entry[ATTRIBUTE.name]);
      else if (abbreviation.tag === TAG.inlined) calls.push(entry);
    }
    // A unit of one function counts its ranges from that function, which may have been dropped.
    const unitStart = unit[ATTRIBUTE.start] ?? 0;
    if (unitStart === 0 && unit[ATTRIBUTE.ranges] === undefined) continue;
    for (const call of calls) {
      const name = functionNames.get(call[ATTRIBUTE.origin]);
      const inlined = { callee: name === undefined ? "" : nameAt(name), line: call[ATTRIBUTE.line] ?? 0 };
      for (const [from, to] of rangesOf(executable, call, unitStart)) visit(from, to, inlined);
    }
  }
}
