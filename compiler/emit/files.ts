// Names everything, and spreads the functions over a C file per module.
import { parse } from "node:path";
import type { Native, NativeType, Source } from "../ir/ir.ts";
import { memoize } from "../memoize.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { repOf } from "../passes/representations.ts";
import type { CallGraph } from "./call-graph.ts";
import { Literals } from "./literals.ts";
import { indent, lines } from "./step.ts";
import { cString, identifier } from "./symbols.ts";
import { typeTables } from "./tables.ts";
import type { Datum, Routine, Unit } from "./unit.ts";
import { C_TYPES, constant, convert } from "./values.ts";

export interface CFile {
  name: string;
  text: string;
}

/** A function up to this many characters of C is copied into each file that calls it, where it can be inlined. */
const MAX_COPIED_SIZE = 420;

const NATIVE_TYPES: Record<NativeType, string> = {
  int: "ts_i32",
  length: "ts_i32",
  double: "double",
  boolean: "int",
  string: "ts_string *",
  optionalString: "ts_string *",
  cstring: "const char *",
  handle: "ts_ref",
  optionalHandle: "ts_ref",
  view: "ts_view *",
  array: "ts_array *",
  object: "ts_ref",
  value: "ts_value",
  void: "void",
  never: "void",
};

const unique = <T>(items: T[]): T[] => [...new Set(items)];

function includes(natives: Native[]): string[] {
  const headers = natives.flatMap(({ headers, site }) =>
    headers.map((header) => (site.source.isLibrary ? header : parse(header).base)),
  );
  return unique(["core/runtime.h", ...headers]).map((header) => `#include "${header}"`);
}

export class Files {
  readonly natives = new Set<Native>();
  private readonly unit: Unit;
  private readonly graph: CallGraph;
  private readonly literals = new Literals();
  private readonly names = new Map<Routine | Datum | HeapObject, string>();
  readonly data = new Set<Datum>();
  private readonly statics = new Set<HeapObject>();
  /** The files in which each function is defined. `undefined` is the main file. */
  private readonly homes = new Map<Routine, Set<Source | undefined>>();
  private readonly exported = new Set<Routine>();

  constructor(unit: Unit, graph: CallGraph) {
    this.unit = unit;
    this.graph = graph;
  }

  write(entry: Routine, raise: string): CFile[] {
    this.place(
      this.unit.routines
        .findIn(raise)
        .concat(entry)
        .map((routine) => this.graph.representative(routine)),
    );
    const sources = unique([...this.homes.values()].flatMap((homes) => [...homes])).filter(
      (source) => source !== undefined,
    );
    const files = sources.map((source, position) => {
      const name = `${source.isLibrary ? "lib_" : ""}${identifier(parse(source.path).name, "module")}_${position}.c`;
      return { name, text: this.fileOf(source, "") };
    });
    return [
      ...files,
      { name: "main.c", text: this.mainFile(entry, raise) },
      { name: "natives.c", text: this.nativesFile() },
    ];
  }

  /** A library function goes with its callers if they are all in one file, since that is what it was copied for. */
  private place(roots: Routine[]): void {
    const callers = new Map<Routine, Set<Source | undefined>>(roots.map((root) => [root, new Set([undefined])]));
    for (const routine of this.graph.routines.toReversed()) {
      const { source } = routine.instance.function.site;
      const users = callers.get(routine) ?? new Set();
      const isRecursive = this.graph.recursive.has(routine);
      const isCopied = !isRecursive && routine.statements.length <= MAX_COPIED_SIZE;
      const homes = isCopied || (source.isLibrary && users.size === 1) ? users : new Set([source]);
      if (isRecursive || [...users].some((user) => !homes.has(user))) this.exported.add(routine);
      this.homes.set(routine, new Set(homes));
      for (const callee of this.graph.calleesOf(routine))
        for (const home of homes) memoize(callers, callee, () => new Set()).add(home);
    }
  }

  private nameOf(item: Routine | Datum | HeapObject, name: string, letter: string): string {
    return memoize(this.names, item, () => `${identifier(name, "anonymous")}_${letter}${this.names.size}`);
  }

  private routineName(routine: Routine): string {
    const representative = this.graph.representative(routine);
    return this.nameOf(representative, representative.name, "F");
  }

  private declareDatum(datum: Datum): string {
    return `${datum.isFlag ? "char" : C_TYPES[repOf(this.unit.world.global(datum.global).flow)]} ${this.unit.data.mark(datum)}`;
  }

  private resolve(text: string): string {
    const { routines, literals, data, statics, natives } = this.unit;
    let named = routines.replaceIn(text, (routine) => this.routineName(routine));
    named = data.replaceIn(named, (datum) => this.nameOf(datum, datum.global.name, "G"));
    named = statics.replaceIn(named, (object) => `(&${this.nameOf(object, object.name, "V")})`);
    named = natives.replaceIn(named, ({ name }) => name);
    named = this.unit.literalAddresses.replaceIn(named, (literal) => this.literals.addressOf(literal));
    return literals.replaceIn(named, (literal) => this.literals.nameOf(literal));
  }

  private heading(routine: Routine): string {
    const isSmall = routine.statements.length <= MAX_COPIED_SIZE;
    const linkage = this.exported.has(routine) ? "" : isSmall ? "TS_INLINE " : "static ";
    return `${linkage}${routine.result} ${this.routineName(routine)}(${routine.parameters})`;
  }

  private definition(routine: Routine): string {
    const { source, start } = routine.instance.function.site;
    const origin = !source.isLibrary && `#line ${source.locate(start).line} ${cString(this.unit.displayPath(source))}`;
    const preamble = lines(...routine.declarations, this.graph.recursive.has(routine) && "TS_CHECK_STACK();");
    return lines(origin, `${this.heading(routine)} {`, indent(preamble), routine.statements, "}");
  }

  private fileOf(home: Source | undefined, ending: string): string {
    const { unit, graph } = this;
    const isLibrary = ({ instance }: Routine): number => Number(instance.function.site.source.isLibrary);
    // The library's functions come first, before any `#line` takes effect.
    const own = graph.routines
      .filter((routine) => this.homes.get(routine)?.has(home))
      .sort((a, b) => isLibrary(b) - isLibrary(a));
    const code = own.map((routine) => this.definition(routine)).join("\n\n");
    const all = code + ending;
    const [natives, data, statics] = [
      unique(unit.natives.findIn(all)),
      unique(unit.data.findIn(all)),
      unique(unit.statics.findIn(all)),
    ];
    for (const native of natives) this.natives.add(native);
    for (const datum of data) this.data.add(datum);
    for (const object of statics) this.statics.add(object);
    const declarations = [
      ...data.map((datum) => `extern ${this.declareDatum(datum)};`),
      ...statics.map((object) => `extern ts_static_cell ${this.nameOf(object, object.name, "V")};`),
      ...unique([...own, ...unit.routines.findIn(all).map((routine) => graph.representative(routine))]).map(
        (routine) => `${this.heading(routine)};`,
      ),
    ];
    return this.resolve(
      `${[includes(natives).join("\n"), declarations.join("\n"), code, ending].filter((part) => part).join("\n\n")}\n`,
    );
  }

  private mainFile(entry: Routine, raise: string): string {
    const { unit } = this;
    const entryCall = `static void run(void) { ${unit.routines.mark(entry)}(); }`;
    const code = this.fileOf(
      undefined,
      lines(entryCall, `void ts_program_raise(ts_i32 kind, ts_string *message) { ${raise} }`),
    );
    const globals = [...this.data].map((datum) => ({
      datum,
      name: unit.data.mark(datum),
      rep: repOf(unit.world.global(datum.global).flow),
    }));
    const settings = globals.flatMap(({ datum: { global }, name, rep }) =>
      global.initial && global.initial.value !== undefined
        ? [`${name} = ${convert(unit, constant(unit, global.initial.value), rep)};`]
        : [],
    );
    const marks = [
      ...globals
        .filter(({ datum, rep }) => !datum.isFlag && (rep === "ref" || rep === "value"))
        .map(({ name, rep }) => `ts_mark_${rep}(${name});`),
      ...[...this.statics]
        .filter((object) => unit.layouts.of(object).overflow)
        .map((object) => `ts_mark_ref(${unit.statics.mark(object)}->overflow);`),
    ];
    const paths = [...unit.firstSites]
      .reverse()
      .map(([source, first]) => `  {${first}, ${cString(unit.displayPath(source))}},`);
    const parts = [
      lines(...globals.map(({ datum }) => `${this.declareDatum(datum)} = 0;`)),
      lines(
        ...[...this.statics].map(
          (object) =>
            `ts_static_cell ${this.nameOf(object, object.name, "V")} = {TS_STATIC_HEADER(${unit.layouts.of(object).type}, 0), 0};`,
        ),
      ),
      unit.asInitializer(typeTables(unit)),
      lines("const ts_source_file ts_source_files[] = {", ...paths, '  {0, ""}', "};"),
      lines("void ts_mark_globals(void) {", indent(marks.join("\n")), "}"),
      lines("static void set_globals(void) {", indent(settings.join("\n")), "}"),
    ].map((part) => this.resolve(part));
    const { definitions, unpack } = this.literals.write();
    const main = lines(
      "int main(int argc, char **argv) {",
      indent(lines(unpack, "set_globals();", "return ts_main(argc, argv, run);")),
      "}",
    );
    return `${[code.trimEnd(), ...parts, definitions, main].filter((part) => part).join("\n\n")}\n`;
  }

  /** Declares each C function again as TypeScript sees it, so that the C compiler rejects any disagreement. */
  private nativesFile(): string {
    const prototype = ({ name, result, parameters, site }: Native): string => {
      const origin =
        !site.source.isLibrary &&
        `#line ${site.source.locate(site.start).line} ${cString(this.unit.displayPath(site.source))}`;
      return lines(
        origin,
        `${NATIVE_TYPES[result]} (${name})(${parameters.map((type) => NATIVE_TYPES[type]).join(", ") || "void"});`,
      );
    };
    const natives = [...this.natives];
    return `${lines(...includes(natives), ...natives.filter(({ isInline }) => !isInline).map(prototype))}\n`;
  }
}
