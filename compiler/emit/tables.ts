// The program's constant data: type descriptions and string literals.
import { memoize } from "../memoize.ts";
import { isIndexName, type Layout, type Slot } from "../passes/layout.ts";
import { repCode } from "./objects.ts";
import { comment } from "./symbols.ts";
import type { Unit } from "./unit.ts";
import { byWord } from "./values.ts";

function initializer(items: (string | number)[], perLine: number): string {
  const rows: string[] = [];
  for (let start = 0; start < items.length; start += perLine)
    rows.push(`  ${items.slice(start, start + perLine).join(", ")}`);
  return `{\n${rows.join(",\n")}\n}`;
}

/** Lists that lie end to end in one array, each stored once. */
class Pool {
  readonly items: string[];
  private readonly starts = new Map<string, number>([["", 0]]);
  private readonly terminator: string;

  constructor(terminator: string) {
    this.terminator = terminator;
    this.items = [terminator];
  }

  add(list: string[]): number {
    return memoize(this.starts, list.join(), () => this.items.push(...list, this.terminator) - list.length - 1);
  }
}

function inKeyOrder(slots: Slot[]): Slot[] {
  const indexes = slots.filter(({ name }) => isIndexName(name)).sort((a, b) => Number(a.name) - Number(b.name));
  return [...indexes, ...slots.filter(({ name }) => !isIndexName(name))];
}

export function typeTables(unit: Unit): string {
  const pointers = new Pool("0");
  const properties = new Pool("{0, 0, 0, 0}");
  const names = new Map<string, number>([["", 0]]);
  const describe = ({ example, slots, overflow }: Layout): string => {
    const kind = example.isCallable ? "FUNCTION" : example.elements ? "ARRAY" : example.isView ? "VIEW" : "OBJECT";
    const traced = slots
      .filter(({ rep }) => rep === "ref" || rep === "value")
      .map(({ rep, offset }) => `${byWord(offset)}${rep === "value" ? " + 1" : ""}`);
    const listed = inKeyOrder(slots.filter(({ isListed }) => isListed)).map(
      ({ name, offset, rep, isOptional }) =>
        `{${unit.literals.mark(name)}, ${byWord(offset)}, ${repCode(rep, isOptional)}, ${Number(isOptional)}}`,
    );
    const name = example.isReflected ? memoize(names, example.name, () => names.size) : 0;
    return `{TS_KIND_${kind}, ${name}, ${overflow ? byWord(overflow.offset) : 0}, ${pointers.add(traced)}, ${properties.add(listed)}} ${comment(example.name)}`;
  };
  const types = unit.layouts.all.map(describe);
  return [
    `const ts_type ts_types[] = ${initializer(types, 1)};`,
    `const unsigned short ts_pointer_lists[] = ${initializer(pointers.items, 6)};`,
    `const ts_property ts_property_lists[] = ${initializer(properties.items, 1)};`,
    `ts_string *const ts_type_names[] = ${initializer(
      [...names.keys()].map((name) => unit.literals.mark(name)),
      2,
    )};`,
  ].join("\n\n");
}

/** Literals are packed, and unpacked into cells at start-up: on disk a cell would be larger than most texts. */
export class Literals {
  private readonly numbers = new Map<string, number>();

  nameOf(text: string): string {
    if (text === "") return "TS_EMPTY";
    if (text.length === 1 && text.charCodeAt(0) < 256) return `TS_UNIT(${text.charCodeAt(0)})`;
    return `TS_TEXT(${memoize(this.numbers, text, () => this.numbers.size)} ${comment(text)})`;
  }

  get count(): number {
    return this.numbers.size;
  }

  /** Each length is doubled, plus one for a wide text, and written seven bits to a byte before a narrow text's units. */
  definitions(): string {
    const narrow: number[] = [];
    const wide: number[] = [];
    for (const text of this.numbers.keys()) {
      const isWide = /[^\0-\xff]/.test(text);
      let header = text.length * 2 + Number(isWide);
      for (; header >= 128; header >>= 7) narrow.push((header & 127) | 128);
      narrow.push(header);
      for (let index = 0; index < text.length; index++) (isWide ? wide : narrow).push(text.charCodeAt(index));
    }
    return [
      `ts_string ts_literals[${this.count + 1}];`,
      `static const unsigned char packed_literals[] = ${initializer([...narrow, 0], 24)};`,
      `static const unsigned short wide_units[] = ${initializer([...wide, 0], 16)};`,
    ].join("\n\n");
  }
}
