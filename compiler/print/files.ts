// Spreads a program's routines over C files, and prints them.
//
// Each module has a file for its hot routines and one for its cold, since a C compiler takes one goal for a whole file.
// A long module goes on in further files. Two exceptions let the C compiler inline: a routine that is small, or chosen
// for inlining, is copied into each file that calls it, and a routine that one module alone calls goes with that module,
// if it is the library's or is short and cold. A hot loop is never copied into a cold file. Each file declares just what
// its own code refers to. main.c has the data and the start-up code.
import { parse } from "node:path";
import type { Native, NativeType, Settings, Source } from "../ir/ir.ts";
import type { CallGraph } from "../low/call-graph.ts";
import { costOf } from "../low/costs.ts";
import type { Code, Datum, Expression, Routine } from "../low/nodes.ts";
import type { FrameRange, Traces } from "../low/traces.ts";
import { loopsIn, walk, weightOf } from "../low/trees.ts";
import { memoize } from "../memoize.ts";
import { C_TYPES, Expressions } from "./expressions.ts";
import type { ShownNames } from "./shown-names.ts";
import { identifier, indent, initializer, lines } from "./spelling.ts";
import { Writer } from "./writer.ts";

export interface CFile {
  name: string;
  text: string;
  /** Whether to compile it for speed, and not for size. */
  isHot: boolean;
}

export interface LowProgram {
  graph: CallGraph;
  settings: Settings;
  traces?: Traces;
  shownNames: ShownNames;
  /** In a debug build, the text that describes the types to the debugger's script. */
  debugTypes?: string;
  /** The definitions of the variables and tables. */
  data: Code;
  /** What the runtime and `main` call. */
  startUp: Routine[];
  globals: Datum[];
  natives: Native[];
  pathOf(source: Source): string;
}

/** A routine of up to this many nodes is copied into each file that calls it. */
const MAX_COPIED_WEIGHT = 64;
/** A C compiler inlines any function that its file calls once, so a cold file takes only those as small as a call. */
const MAX_COLD_COPY_COST = 4;
/** A longer routine of the user's stays with its own module, or else most would end up in one file. */
const MAX_MOVED_WEIGHT = 300;
/** A file takes no more routines past this, which is about 700 KB of C. An old machine can compile that much. */
const MAX_FILE_WEIGHT = 70_000;

type Module = Pick<Source, "path" | "isLibrary" | "isPackage">;

/** Stands for the source of the routines that hold code from many places. */
const SHARED: Module = { path: "shared", isLibrary: true };

/** A file of routines. The main file has no source. */
interface Home {
  source: Module | undefined;
  isHot: boolean;
  routines: Routine[];
  weight: number;
  /** Those of its routines that other files call. */
  exported: Set<Routine>;
}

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
  bigint: "ts_bigint *",
  optionalBigInt: "ts_bigint *",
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

const hasLoop = ({ statements }: Routine): boolean => loopsIn(statements).length > 0;

export class Files {
  private readonly program: LowProgram;
  private readonly expressions: Expressions;
  private readonly homes = new Map<Module | undefined, Home[]>();
  private readonly main: Home = this.homeOf(undefined, false);
  private readonly small = new Set<Routine>();

  constructor(program: LowProgram) {
    this.program = program;
    this.expressions = new Expressions((routine) => program.graph.representative(routine), program.shownNames);
    this.chooseHomes();
  }

  write(): CFile[] {
    // Names and literals are numbered as they are printed. With packages first, an edit to the user's code keeps their
    // text, and so their compiled objects.
    const rank = ([source]: [Module | undefined, Home[]]): number =>
      source?.isPackage ? 0 : source?.isLibrary ? 1 : 2;
    const hasPackages = [...this.homes.keys()].some((source) => source?.isPackage);
    const ordered = hasPackages ? [...this.homes].sort((a, b) => rank(a) - rank(b)) : [...this.homes];
    const files = ordered.flatMap(([source, homes], position) => {
      const stem = source
        ? `${source.isLibrary ? "lib_" : ""}${identifier(parse(source.path).name, "module")}`
        : "main";
      return homes.flatMap((home, part) => {
        const name = `${stem}_${position}${part < 2 ? "" : `_${part}`}${home.isHot ? "" : "_cold"}.c`;
        if (home.routines.length === 0 || home === this.main) return [];
        return { name, isHot: home.isHot, text: this.fileOf(name, home).text };
      });
    });
    return [...files, this.mainFile(), this.nativesFile()];
  }

  frames(): Record<string, FrameRange> | undefined {
    const { graph, traces } = this.program;
    if (!traces) return undefined;
    const entries = graph.routines.map((routine) => [this.expressions.routineName(routine), traces.framesOf(routine)]);
    return Object.fromEntries(entries.filter(([, range]) => range));
  }

  private homeOf(source: Module | undefined, isHot: boolean): Home {
    const blank = (isHot: boolean): Home => ({ source, isHot, routines: [], weight: 0, exported: new Set() });
    const homes = memoize(this.homes, source, () => [blank(false), blank(true)]);
    const latest = homes.findLast((home) => home.isHot === isHot) as Home;
    return latest.weight < MAX_FILE_WEIGHT ? latest : homes[homes.push(blank(isHot)) - 1];
  }

  private calledBy(routines: Routine[]): Routine[] {
    return routines.flatMap(({ statements }) => this.program.graph.calledIn(statements));
  }

  /** Callers come first, so that their homes are known when a routine's own are chosen. */
  private chooseHomes(): void {
    const { graph, startUp } = this.program;
    const { main } = this;
    const callers = new Map<Routine, Set<Home>>(this.calledBy(startUp).map((root) => [root, new Set([main])]));
    for (const routine of graph.routines.toReversed()) {
      const users = [...(callers.get(routine) ?? [])];
      const isRecursive = graph.recursive.has(routine);
      const weight = weightOf(routine.statements);
      const isLight = weight <= MAX_COPIED_WEIGHT || routine.inlining !== undefined;
      const isSmall = isLight && !isRecursive && !routine.isShared;
      if (isSmall) this.small.add(routine);
      const needsSpeed = isSmall && routine.isHot && hasLoop(routine);
      const isOneModule = !routine.isShared && users.every((user) => user.source === users[0].source);
      const suitsCold = !needsSpeed && (users.length === 1 || costOf(routine.statements) <= MAX_COLD_COPY_COST);
      const homes = new Set(isSmall ? users.filter(({ isHot }) => isHot || suitsCold) : []);
      if (homes.size < users.length) {
        const source = routine.site?.source ?? SHARED;
        const isShort = !routine.isHot && weight <= MAX_MOVED_WEIGHT;
        const follows = isOneModule && (source.isLibrary || (isShort && users[0].source?.isLibrary === false));
        const home = this.homeOf(follows ? users[0].source : source, routine.isHot);
        homes.add(home);
        if (isRecursive || users.some((user) => !homes.has(user))) home.exported.add(routine);
      }
      for (const home of homes) {
        home.routines.push(routine);
        home.weight += weight;
      }
      for (const callee of graph.calleesOf(routine))
        for (const home of homes) memoize(callers, callee, () => new Set()).add(home);
    }
  }

  /** A debugger steps over what the user did not write. A profiler needs whatever may take long to stay a function. */
  private attributesOf(routine: Routine): string {
    const { traces, settings } = this.program;
    const { title } = routine;
    const isBrief = this.small.has(routine) && !hasLoop(routine) && !title?.isModule;
    const attributes = [
      traces?.mayFail(routine) && "TS_TRACED ",
      settings.debug && !title && "TS_HIDDEN ",
      settings.profile && title && !isBrief && "TS_NOINLINE ",
    ];
    return attributes.filter(Boolean).join("");
  }

  private heading(writer: Writer, routine: Routine, isLocal: boolean): string {
    const copied = routine.inlining === "always" ? "TS_ALWAYS_INLINE " : "TS_COPIED ";
    const linkage = isLocal ? (this.small.has(routine) ? copied : "static ") : "";
    const parameters = routine.parameters.map((parameter) => writer.simple(parameter)).join(", ") || "void";
    return `${linkage}${C_TYPES[routine.result]} ${this.expressions.routineName(routine)}(${parameters})`;
  }

  private fileOf(name: string, home: Home, startUp: Routine[] = []): Writer {
    const routines = [...home.routines.toReversed(), ...startUp];
    const own = new Set(routines);
    const { traces, pathOf, settings, shownNames } = this.program;
    const writer = new Writer(name, this.expressions, pathOf, settings.debug ? shownNames.byCName : undefined);
    const heading = (routine: Routine): string =>
      this.heading(writer, routine, own.has(routine) && !routine.isExported && !home.exported.has(routine));
    const natives: Native[] = [];
    const variables = new Map<unknown, Expression>();
    for (const { statements } of routines) {
      walk(statements, (node) => {
        if (node.kind === "native") natives.push(node.subject);
        else if (node.kind === "global" || node.kind === "static") variables.set(node.subject, node);
      });
    }
    if (settings.debug) writer.plain("#define TS_DEBUG 1");
    for (const line of [...includes(natives), ""]) writer.plain(line);
    for (const node of variables.values())
      writer.plain(
        `extern ${C_TYPES[node.type]} ${this.expressions.whole(node)}${node.kind === "static" ? "[]" : ""};`,
      );
    for (const routine of unique([...routines, ...this.calledBy(routines)]))
      writer.plain(`${this.attributesOf(routine)}${heading(routine)};`);
    for (const routine of routines) {
      const { opening, statements } = traces?.marked(routine) ?? { opening: [], statements: routine.statements };
      writer.plain("");
      writer.at(routine.site, `${heading(routine)} {`);
      writer.statements([...routine.declarations, ...opening], "  ");
      writer.statements(statements, "  ");
      // A debugger stops at the closing brace.
      if (settings.debug && routine.site) writer.at({ ...routine.site, start: routine.site.end }, "}");
      else writer.plain("}");
    }
    return writer;
  }

  /** It is printed last, when all the literals are known. */
  private mainFile(): CFile {
    const { startUp, data, traces, debugTypes } = this.program;
    const writer = this.fileOf("main.c", this.main, startUp);
    writer.plain("");
    writer.statements(data, "");
    // The source kit links all of the runtime, which refers to the table.
    writer.plain(`const unsigned char ts_trace_functions[] = ${initializer(traces?.table ?? [0], 24)};`);
    if (debugTypes) {
      const bytes = [...Buffer.from(debugTypes)];
      const type = `const struct { ts_u32 length; unsigned char text[${bytes.length}]; }`;
      writer.plain(`${type} ts_debug_types = {${bytes.length}, ${initializer(bytes, 24)}};`);
    }
    const { definitions, unpack } = this.expressions.literals.write();
    const main = lines(
      "int main(int argc, char **argv) {",
      indent(
        lines(
          debugTypes && "TS_UNUSED const void *volatile linked = &ts_debug_types;",
          unpack,
          "set_globals();",
          "return ts_main(argc, argv, run);",
        ),
      ),
      "}",
    );
    return { name: "main.c", isHot: false, text: `${writer.text}\n${definitions}\n\n${main}\n` };
  }

  /** Declares each C function again as TypeScript sees it, so that the C compiler rejects any disagreement. */
  private nativesFile(): CFile {
    const { natives, pathOf } = this.program;
    const writer = new Writer("natives.c", this.expressions, pathOf);
    for (const line of includes(natives)) writer.plain(line);
    for (const { name, result, parameters, site } of natives.filter(({ isInline }) => !isInline)) {
      const types = parameters.map((type) => NATIVE_TYPES[type]).join(", ") || "void";
      writer.at(site, `${NATIVE_TYPES[result]} (${name})(${types});`);
    }
    return { name: "natives.c", isHot: false, text: writer.text };
  }
}
