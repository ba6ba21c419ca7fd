// From an analysed program to the low-level IR, and on to C.
//
// Each instance becomes a routine (routines.ts), from one piece for each instruction (translation.ts) joined by control
// flow (control.ts). The call graph then keeps what the entry point reaches and folds what is alike. Only what those
// routines refer to gets a definition, so a variable, literal or C function that dead code used costs nothing.

import type { Native, Settings } from "../ir/ir.ts";
import { CallGraph } from "../low/call-graph.ts";
import { chooseInlining } from "../low/inlining.ts";
import { mergeRoutines } from "../low/merge-routines.ts";
import type { Datum } from "../low/nodes.ts";
import { tabulateReadNames } from "../low/read-names.ts";
import { SEARCHES } from "../low/runtime.ts";
import { shareStatements } from "../low/share-statements.ts";
import { addStackChecks } from "../low/stack-checks.ts";
import { tabulateCalls } from "../low/tabulate.ts";
import { type FrameRange, Traces } from "../low/traces.ts";
import { walk } from "../low/trees.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { World } from "../passes/flow/world.ts";
import { ADOPT_MATCHER, patternsFile } from "../patterns/file.ts";
import type { PatternText } from "../patterns/lister/listing.ts";
import { type CFile, Files, type LowProgram } from "../print/files.ts";
import { describeTypes } from "./debug-types.ts";
import { Emitter } from "./emitter.ts";
import { emitRoutines } from "./routines.ts";
import { emitStartUp } from "./start-up.ts";

export interface CProgram {
  files: CFile[];
  /** The user's own C, by absolute path. */
  headers: string[];
  sources: string[];
  /** The vendored libraries that the program calls. */
  libraries: string[];
  /** The hot regular expression literals in the user's code, hottest first. link/patterns.ts compiles them. */
  patterns: PatternText[];
  /** If errors record stack traces: the frames of the routines that have any, by their names in C. */
  frames?: Record<string, FrameRange>;
  /** What tools should call the user's functions and variables, by their names in C. */
  names?: Record<string, string>;
  settings?: Settings;
}

export function lowerToRoutines(emitter: Emitter): LowProgram {
  const { world } = emitter;
  const [entry, raise] = [world.program.entry, world.program.raise].map((irFunction) => world.entryPoint(irFunction));
  emitter.signatures.set(raise, { inputs: [0, 1], isPure: false });
  emitRoutines(emitter, [entry, raise]);
  const roots = [emitter.routine(entry), emitter.routine(raise)];
  const graph = new CallGraph(roots);
  const { settings } = world.program;
  const readNames = tabulateReadNames(graph);
  // A tool could not tell whose the shared code is.
  if (!settings.debug && !settings.profile) {
    mergeRoutines(graph);
    shareStatements(graph);
    tabulateCalls(graph);
    if (graph.routines.every(({ isHot }) => isHot)) chooseInlining(graph);
  }
  addStackChecks(graph);
  const [globals, statics, natives] = [new Set<Datum>(), new Set<HeapObject>(), new Set<Native>()];
  let isSearched = world.dynamic.isInUse;
  for (const { statements } of graph.routines) {
    walk(statements, (node) => {
      if (node.kind === "global") globals.add(node.subject);
      else if (node.kind === "static") statics.add(node.subject);
      else if (node.kind === "native") natives.add(node.subject);
      else if (node.kind === "call") isSearched ||= SEARCHES.has(node.subject);
    });
  }
  return {
    graph,
    traces: settings.traces ? new Traces(graph, (source) => emitter.displayPath(source)) : undefined,
    globals: [...globals],
    natives: [...natives],
    settings,
    shownNames: emitter.shownNames,
    debugTypes: settings.debug ? describeTypes(emitter.layouts) : undefined,
    // A debugger must find the source from any folder.
    pathOf: (source) => (settings.debug || settings.profile ? source.path : emitter.displayPath(source)),
    ...emitStartUp(emitter, roots, [...globals], [...statics], { isSearched, readNames }),
  };
}

export function printProgram(emitter: Emitter, program: LowProgram): CProgram {
  const { globals, natives } = program;
  const printer = new Files(program);
  const files = printer.write();
  const own = natives.filter(({ site }) => !site.source.isLibrary);
  if (natives.some(({ name }) => name === ADOPT_MATCHER)) files.push(patternsFile([]));
  const used = new Set(globals.map(({ global }) => global));
  const patterns = [...emitter.hot].flatMap((each) =>
    "pattern" in each && used.has(each) ? (each.pattern ?? []) : [],
  );
  return {
    files,
    frames: printer.frames(),
    names: Object.fromEntries(program.shownNames.byCName),
    settings: program.settings,
    patterns: [...new Map(patterns.map((pattern) => [`${pattern.source}/${pattern.flags}`, pattern])).values()],
    headers: [...new Set(own.flatMap(({ headers }) => headers))],
    sources: [...new Set(own.flatMap(({ sources }) => sources))],
    libraries: [...new Set(natives.flatMap(({ libraries }) => libraries))],
  };
}

export function emitProgram(world: World): CProgram {
  const emitter = new Emitter(world);
  return printProgram(emitter, lowerToRoutines(emitter));
}
