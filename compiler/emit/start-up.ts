// What the runtime expects every program to define: its variables, its tables and the routines that it calls.

import {
  addressOf,
  assign,
  call,
  callRoutine,
  declare,
  evaluate,
  expression,
  literal,
  NOTHING,
  named,
  number,
  record,
  run,
  scope,
  sequence,
  table,
} from "../low/build.ts";
import type { Code, Datum, Expression, Routine } from "../low/nodes.ts";
import { walk } from "../low/trees.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Rep } from "../passes/representations.ts";
import type { Emitter } from "./emitter.ts";
import { lineageTables } from "./lineages.ts";
import { markAbsent, slotCode, staticCell, storeField } from "./objects.ts";
import { withoutRepeatedRows } from "./repeated-rows.ts";
import { typeTables } from "./tables.ts";
import { constant, convert, singleton } from "./values.ts";

function fixed(name: string, isExported: boolean, statements: Code, inputs: Expression[] = []): Routine {
  const parameters = inputs.flatMap((input) => declare(input));
  return {
    name,
    site: undefined,
    isHot: false,
    isExported,
    result: "void",
    parameters,
    declarations: NOTHING,
    statements,
  };
}

const STATIC_CELL_BYTES = 8;
/** From this many on, a table and a loop are smaller than a call for each. */
const MIN_LISTED_ROOTS = 16;

function definitionOf({ layouts }: Emitter, object: HeapObject): Code {
  const { type, size } = layouts.of(object);
  const parts = Array.from({ length: Math.ceil(size[1] / STATIC_CELL_BYTES) }, (_, at) =>
    record(call("TS_STATIC_HEADER", at === 0 ? type : 0, 0)),
  );
  return table(expression("static", object, "staticCell"), parts, "mutable");
}

function birthOf(emitter: Emitter, object: HeapObject): Code {
  const [cell, layout] = [staticCell(object), emitter.layouts.of(object)];
  const stores = [...(object.births ?? [])].flatMap(([name, birth]) =>
    storeField({ emitter }, cell, layout, name, singleton(birth)),
  );
  return sequence(markAbsent(emitter, cell, object), stores);
}

/** A C string as a literal, so that it is compressed with the others. */
const bytesOf = (text: string): Expression => literal(Buffer.from(`${text}\0`).toString("latin1"));

function marksOf(roots: Expression[]): Code {
  const [references, values] = ["ref", "value"].map((type) => roots.filter((root) => root.type === type));
  const addresses = named("addresses", "ref");
  return sequence(
    references.length < MIN_LISTED_ROOTS
      ? references.flatMap((root) => run("ts_mark_ref", root))
      : scope(
          table(addresses, [...references.map(addressOf), number(0)], "static"),
          run("ts_mark_variables", addresses),
        ),
    values.flatMap((root) => run("ts_mark_value", root)),
  );
}

/**
 * Takes the global variables and the static cells that the program's code refers to, whether it searches, and
 * the table from read-names.ts.
 */
export function emitStartUp(
  emitter: Emitter,
  [entry, raise]: Routine[],
  globals: Datum[],
  used: HeapObject[],
  { isSearched, readNames }: { isSearched: boolean; readNames: string },
): { data: Code; startUp: Routine[] } {
  const variableOf = ({ global, isFlag }: Datum): Expression => emitter.datum(global, isFlag);
  const tables = sequence(typeTables(emitter), lineageTables(emitter, isSearched));
  const statics = new Set(used);
  const collect = (code: Code): Code => {
    walk(code, (node) => void (node.kind === "static" && statics.add(node.subject)));
    return code;
  };
  collect(tables);
  const births: Code[] = [];
  for (const object of statics) births.push(collect(birthOf(emitter, object)));
  const settings = globals.flatMap((datum) => {
    const [variable, value] = [variableOf(datum), datum.global.initial?.value];
    return value === undefined || datum.isFlag
      ? NOTHING
      : assign(variable, convert(constant(value), variable.type as Rep));
  });
  const roots = [
    ...globals.map(variableOf),
    ...[...statics].flatMap((object) =>
      emitter.layouts.of(object).slots.map((slot) => slotCode(staticCell(object), slot)),
    ),
  ];
  const files = [...emitter.firstSites].map(([source, first]) => record(first, bytesOf(emitter.displayPath(source))));
  const { definitions, fillings } = withoutRepeatedRows(tables);
  const error = [named("kind", "i32"), named("message", "string")];
  return {
    data: sequence(
      globals.flatMap((datum) => declare(variableOf(datum), number(0))),
      [...statics].flatMap((object) => definitionOf(emitter, object)),
      definitions,
      table(named("ts_read_names", "string"), [literal(readNames)]),
      table(named("ts_source_files", "sourceFile"), [...files.reverse(), record(0, 0)]),
    ),
    startUp: [
      fixed("run", false, evaluate(callRoutine(entry))),
      fixed("ts_program_raise", true, evaluate(callRoutine(raise, ...error)), error),
      fixed("ts_mark_globals", true, marksOf(roots)),
      fixed("set_globals", false, sequence(fillings, settings, ...births)),
    ],
  };
}
