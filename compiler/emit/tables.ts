// The program's type descriptions, which the collector and lookups by name read.
import { memoize } from "../memoize.ts";
import { isIndexName, type Layout, listedSlots, type Slot } from "../passes/layout.ts";
import { repCode } from "./objects.ts";
import { comment } from "./symbols.ts";
import type { Unit } from "./unit.ts";
import { byWord } from "./values.ts";

export function initializer(items: (string | number)[], perLine: number): string {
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

/** The fixed properties that enumeration sees, in its order. */
export function slotsInKeyOrder(layout: Layout): Slot[] {
  const slots = listedSlots(layout);
  const indexes = slots.filter(({ name }) => isIndexName(name)).sort((a, b) => Number(a.name) - Number(b.name));
  return [...indexes, ...slots.filter(({ name }) => !isIndexName(name))];
}

export function typeTables(unit: Unit): string {
  const pointers = new Pool("0");
  const properties = new Pool("{0, 0, 0, 0}");
  const names = new Map<string, number>([["", 0]]);
  const describe = (layout: Layout): string => {
    const { example, slots, overflow } = layout;
    const kind = example.isCallable ? "FUNCTION" : example.elements ? "ARRAY" : example.isView ? "VIEW" : "OBJECT";
    const traced = slots
      .filter(({ rep }) => rep === "ref" || rep === "value")
      .map(({ rep, offset }) => `${byWord(offset)}${rep === "value" ? " + 1" : ""}`);
    const listed = slotsInKeyOrder(layout).map(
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
