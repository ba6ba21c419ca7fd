// What the command line prints about diagnostics and sizes.
import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { codeFrameColumns } from "@babel/code-frame";
import type { Diagnostic } from "../compile.ts";
import type { SizeEntry } from "../link/size.ts";
import { BuildError } from "../link/tools.ts";
import { packageRoot } from "../package-root.ts";

const LINES_FRAMED = 3;
const FILES_LISTED = 25;

/** Its message is the formatted diagnostics. */
export class Rejected extends Error {}

/** Relative when the file is below the current folder. */
export function displayPath(path: string): string {
  const short = relative(process.cwd(), path);
  return short.startsWith("..") || short === "" ? path : short;
}

/** Source text and file names must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g, "\ufffd");
}

function frameOf({ file, line, column, endLine, endColumn }: Diagnostic): string[] {
  if (!existsSync(file)) return [];
  const source = printable(new TextDecoder().decode(readFileSync(file)).replace(/\r\n?/g, "\n"));
  const start = { line, column };
  const location = endLine - line < LINES_FRAMED ? { start, end: { line: endLine, column: endColumn } } : { start };
  const highlightCode = process.stderr.isTTY && !process.env.NO_COLOR;
  return [codeFrameColumns(source, location, { highlightCode, linesAbove: 1, linesBelow: 1 })];
}

/** The manual is in the package, and not in the user's project. */
function withManualPaths(hint: string): string {
  return hint.replace(/\bdocs\/[\w-]+\.md/g, (page) => displayPath(join(packageRoot, page)));
}

export function formatDiagnostics(diagnostics: Diagnostic[]): string {
  const blocks = diagnostics.map((diagnostic) => {
    const { file, line, column, code, message, hint } = diagnostic;
    const heading = printable(`${displayPath(file)}:${line}:${column}: error ${code}: ${message}`);
    return [heading, ...frameOf(diagnostic), ...(hint ? [printable(`hint: ${withManualPaths(hint)}`)] : [])].join("\n");
  });
  return [...blocks, `${diagnostics.length} error${diagnostics.length === 1 ? "" : "s"}`].join("\n\n");
}

export function formatNotes(notes: Diagnostic[]): string {
  const lines = notes.map(({ file, line, column, message }) => `  ${displayPath(file)}:${line}:${column}: ${message}`);
  return printable(
    ["note: these places in packages use what tsc2c lacks, and may throw if they run:", ...lines].join("\n"),
  );
}

export function formatBytes(bytes: number): string {
  return String(bytes).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function formatSizes(entries: SizeEntry[], fileSize: number): string {
  const sum = (part: SizeEntry[]): number => part.reduce((total, { bytes }) => total + bytes, 0);
  const row = (bytes: number, label: string): string =>
    `${formatBytes(bytes).padStart(10)} ${((100 * bytes) / fileSize).toFixed(1).padStart(5)}%  ${label}`;
  const groups = [...new Set(entries.map(({ component }) => component))]
    .map((name) => entries.filter(({ component }) => component === name).sort((a, b) => b.bytes - a.bytes))
    .sort((a, b) => sum(b) - sum(a));
  const lines = groups.flatMap((group) => {
    const listed = group[0].component === "program" ? group : group.slice(0, FILES_LISTED);
    const rest = group.slice(listed.length);
    return [
      row(sum(group), group[0].component),
      ...listed.map(({ bytes, source }) => row(bytes, `  ${source}`)),
      ...(rest.length > 0 ? [row(sum(rest), `  ${rest.length} smaller files`)] : []),
    ];
  });
  return [
    ...lines,
    row(fileSize - sum(entries), "shared code and constants, headers, padding"),
    row(fileSize, "total"),
  ].join("\n");
}

export function describeFailure(error: unknown): string {
  if (error instanceof Rejected) return error.message;
  if (!(error instanceof Error)) return `tsc2c: ${error}`;
  const lines = [`tsc2c: ${error.message}`];
  if (error instanceof BuildError && error.remedy) lines.push(error.remedy);
  if (process.env.TSC2C_DEBUG) lines.push(error.stack ?? "");
  else if (error instanceof TypeError || error instanceof RangeError || error instanceof ReferenceError) {
    lines.push("This is a fault in tsc2c. Set TSC2C_DEBUG=1 to see where it happened.");
  }
  return printable(lines.join("\n"));
}
