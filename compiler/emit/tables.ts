// The program's type descriptions, which the collector and lookups by name read.
import { isIndexName } from "../ir/names.ts";
import { FIRST_PROGRAM_TYPE } from "../lib/constants.ts";
import { binary, byWord, literal, named, number, record, sequence, table } from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import { groupBySameCode } from "../low/trees.ts";
import { memoize } from "../memoize.ts";
import { flowOfName } from "../passes/flow/properties.ts";
import { type Layout, listedSlots, type Slot } from "../passes/layout.ts";
import type { Emitter } from "./emitter.ts";
import { repCode } from "./objects.ts";
import { singleton } from "./values.ts";

/** The runtime's tables number their entries in so many bits. */
function checkFits(count: number, bits: number, what: string): void {
  if (count > 2 ** bits) throw new Error(`The program is too large: it has over ${2 ** bits} ${what}.`);
}

/** Lists that lie end to end in one array, each stored once. Gives the items, and where each list starts. */
export function pooled(lists: Expression[][], terminator: Expression): { items: Expression[]; starts: number[] } {
  const items = [terminator];
  const starts = lists.map(() => 0);
  const filled = [...lists.keys()].filter((position) => lists[position].length > 0);
  for (const positions of groupBySameCode(filled, (position) => lists[position])) {
    for (const position of positions) starts[position] = items.length;
    items.push(...lists[positions[0]], terminator);
  }
  checkFits(items.length, 16, "entries in one table of its objects' properties");
  return { items, starts };
}

/** The fixed properties that enumeration sees, in its order. */
export function slotsInKeyOrder(layout: Layout): Slot[] {
  const slots = listedSlots(layout);
  const indexes = slots.filter(({ name }) => isIndexName(name)).sort((a, b) => Number(a.name) - Number(b.name));
  return [...indexes, ...slots.filter(({ name }) => !isIndexName(name))];
}

function pointersOf({ slots }: Layout): Expression[] {
  return slots
    .filter(({ rep }) => rep === "ref" || rep === "value")
    .map(({ rep, offset }) => (rep === "value" ? binary(byWord(offset), "+", 1) : byWord(offset)));
}

function propertiesOf({ world }: Emitter, layout: Layout): Expression[] {
  return slotsInKeyOrder(layout).map(({ name, offset, rep, isOptional, attributes }) =>
    record(
      singleton(flowOfName(world, name)).code,
      byWord(offset),
      repCode(rep, isOptional),
      Number(isOptional),
      attributes,
    ),
  );
}

export function typeTables(emitter: Emitter): Code {
  const { layouts } = emitter;
  const pointers = pooled(layouts.all.map(pointersOf), number(0));
  const properties = pooled(
    layouts.all.map((layout) => propertiesOf(emitter, layout)),
    record(0, 0, 0, 0, 0),
  );
  const names = new Map<string, number>([["", 0]]);
  const types = layouts.all.map(({ example, overflow }, position) => {
    const kind = example.isCallable ? "FUNCTION" : example.elements ? "ARRAY" : example.isView ? "VIEW" : "OBJECT";
    return record(
      named(`TS_KIND_${kind}`, "i32"),
      Number(example.isDynamic),
      example.isReflected ? memoize(names, example.name, () => names.size) : 0,
      Number(example.mayBeSparse),
      overflow ? byWord(overflow.offset) : 0,
      pointers.starts[position],
      properties.starts[position],
    );
  });
  checkFits(FIRST_PROGRAM_TYPE + types.length, 16, "types of object and function");
  checkFits(names.size, 13, "names of functions and classes that it can look at");
  return sequence(
    table(named("ts_types", "type"), types, "mutable"),
    table(named("ts_pointer_lists", "uint16"), pointers.items, "mutable"),
    table(named("ts_property_lists", "property"), properties.items, "mutable"),
    table(named("ts_type_names", "string"), [...names.keys()].map(literal)),
  );
}
