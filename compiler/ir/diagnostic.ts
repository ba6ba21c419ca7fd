import { memoize } from "../memoize.ts";
import type { Site } from "./ir.ts";

/** Lines and columns count from 1. */
export interface Diagnostic {
  code: string;
  message: string;
  hint?: string;
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

const CODES = {
  syntax: "TSC1001",
  global: "TSC1002",
  member: "TSC1003",
  module: "TSC1004",
  prototype: "TSC1005",
  native: "TSC1007",
  limit: "TSC1008",
  encoding: "TSC1009",
  invalid: "TSC1010",
} as const;

export type Problem = keyof typeof CODES;

export function diagnosticAt(site: Site, code: string, message: string, hint?: string): Diagnostic {
  const end = site.source.locate(site.end);
  const position = { ...site.source.locate(site.start), endLine: end.line, endColumn: end.column };
  return { code, message, hint, file: site.source.path, ...position };
}

export const LIBRARY_HINT = "docs/language.md and docs/system.md list what the library has.";
export const INVALID_HINT = "Node would not run this file either.";

/** Why the compiler cannot translate a construct, and what to write instead. */
export interface Refusal {
  site: Site;
  problem: Problem;
  message: string;
  hint: string;
}

/** The codes of errors about one missing thing, such as a name, a module or a member, which the message names. */
const ABOUT_MISSING = /^(TSC100[1-5]|TS(2304|2305|2307|2339|255[0-2]|258[0-4]|259[1-3]|7016))$/;

const placeOf = ({ file, line, column }: Diagnostic): string => `${file}:${line}:${column}`;

const byPlace = (a: Diagnostic, b: Diagnostic): number =>
  a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column;

function withCount([first, ...others]: Diagnostic[]): Diagnostic {
  if (others.length === 0) return first;
  const count = others.length === 1 ? "1 other place has" : `${others.length} other places have`;
  return { ...first, message: `${first.message} ${count} the same error.` };
}

/** Collects what the compiler cannot translate, and gives one error for each cause. */
export class Diagnostics {
  private readonly found = new Map<string, Diagnostic>();
  private readonly noted = new Map<string, Diagnostic>();
  private readonly typeScriptPlaces = new Set<string>();

  get isEmpty(): boolean {
    return this.found.size === 0;
  }

  report(site: Site, problem: Problem, message: string, hint: string): void {
    const diagnostic = diagnosticAt(site, CODES[problem], message, hint);
    const isExplained = ABOUT_MISSING.test(diagnostic.code) && this.typeScriptPlaces.has(placeOf(diagnostic));
    if (!isExplained) this.add(diagnostic);
  }

  refuse({ site, problem, message, hint }: Refusal): void {
    this.report(site, problem, message, hint);
  }

  /** Records what a package lacks, which does not stop the build. */
  note({ site, problem, message }: Refusal): void {
    const diagnostic = diagnosticAt(site, CODES[problem], message);
    this.noted.set(placeOf(diagnostic), diagnostic);
  }

  notes(): Diagnostic[] {
    return [...this.noted.values()].sort(byPlace);
  }

  add(diagnostic: Diagnostic): void {
    const { code } = diagnostic;
    if (!code.startsWith("TSC") && ABOUT_MISSING.test(code)) this.typeScriptPlaces.add(placeOf(diagnostic));
    this.found.set(`${placeOf(diagnostic)}:${code}`, diagnostic);
  }

  sorted(): Diagnostic[] {
    const all = [...this.found.values()].sort(byPlace);
    const causes = new Map<string | Diagnostic, Diagnostic[]>();
    for (const diagnostic of all) {
      const cause = ABOUT_MISSING.test(diagnostic.code) ? diagnostic.message : diagnostic;
      memoize(causes, cause, (): Diagnostic[] => []).push(diagnostic);
    }
    return [...causes.values()].map(withCount);
  }
}
