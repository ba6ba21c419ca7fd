// From an analysed program to C.
import type { World } from "../passes/flow/world.ts";
import { ADOPT_MATCHER, patternsFile } from "../patterns/file.ts";
import type { PatternText } from "../patterns/lister/listing.ts";
import { CallGraph } from "./call-graph.ts";
import { type CFile, Files } from "./files.ts";
import { emitRoutines } from "./routines.ts";
import { Unit } from "./unit.ts";

export interface CProgram {
  files: CFile[];
  /** Whether to compile it for size. */
  isLarge: boolean;
  /** The user's own C, by absolute path. */
  headers: string[];
  sources: string[];
  /** The vendored libraries that the program calls. */
  libraries: string[];
  /** The regular expression literals in the user's code. link/patterns.ts compiles them. */
  patterns: PatternText[];
}

export function emitProgram(world: World): CProgram {
  const unit = new Unit(world);
  const [entry, raise] = [world.program.entry, world.program.raise].map((irFunction) => world.entryPoint(irFunction));
  unit.signatures.set(raise, { inputs: [0, 1], isPure: false });
  emitRoutines(unit, [entry, raise]);
  const roots = [unit.routine(entry), unit.routine(raise)];
  const output = new Files(unit, new CallGraph(unit, roots));
  const files = output.write(roots[0], `${unit.routines.mark(roots[1])}(kind, message);`);
  const natives = [...output.natives];
  const own = natives.filter(({ site }) => !site.source.isLibrary);
  if (natives.some(({ name }) => name === ADOPT_MATCHER)) files.push(patternsFile([]));
  const patterns = [...output.data].flatMap(({ global }) => (global.source.isLibrary ? [] : (global.pattern ?? [])));
  return {
    files,
    patterns: [...new Map(patterns.map((pattern) => [`${pattern.source}/${pattern.flags}`, pattern])).values()],
    isLarge: unit.isLarge,
    headers: [...new Set(own.flatMap(({ headers }) => headers))],
    sources: [...new Set(own.flatMap(({ sources }) => sources))],
    libraries: [...new Set(natives.flatMap(({ libraries }) => libraries))],
  };
}
