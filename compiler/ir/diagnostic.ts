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
  class: "TSC1006",
  native: "TSC1007",
  limit: "TSC1008",
  encoding: "TSC1009",
} as const;

export type Problem = keyof typeof CODES;

export function diagnosticAt(site: Site, code: string, message: string, hint?: string): Diagnostic {
  const end = site.source.locate(site.end);
  const position = { ...site.source.locate(site.start), endLine: end.line, endColumn: end.column };
  return { code, message, hint, file: site.source.path, ...position };
}

/** Collects what the compiler cannot translate, once per place. */
export class Diagnostics {
  private readonly found = new Map<string, Diagnostic>();

  report(site: Site, problem: Problem, message: string, hint: string): void {
    this.add(diagnosticAt(site, CODES[problem], message, hint));
  }

  add(diagnostic: Diagnostic): void {
    this.found.set(`${diagnostic.file}:${diagnostic.line}:${diagnostic.column}:${diagnostic.code}`, diagnostic);
  }

  sorted(): Diagnostic[] {
    return [...this.found.values()].sort(
      (a, b) => a.file.localeCompare(b.file) || a.line - b.line || a.column - b.column,
    );
  }
}
