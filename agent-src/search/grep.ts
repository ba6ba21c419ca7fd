import { codeOf } from "../errors.ts";
import { encodingFor, fileInfoOf, reach } from "../files/access.ts";
import { LineReader } from "../files/lines.ts";
import { shownPath, withNameBytes } from "../files/paths.ts";
import { Pacer } from "../loop/pacer.ts";
import { characterBoundary } from "../text/format.ts";
import type { ToolContext } from "../tools/tool.ts";
import { Glob } from "./glob.ts";
import { LinePattern } from "./pattern.ts";
import { Sieve } from "./sieve.ts";
import { Walk } from "./walk.ts";

const MAX_SHOWN_LINE = 500;
const MAX_SEARCHED_LINE = 4 * 1024 * 1024;
export const MAX_SEARCH_SECONDS = 120;
/** One match cannot be interrupted, so it is given up after this many failed paths. */
const MAX_BACKTRACKS = 2_000_000;
/** The clock is read after about this many characters. */
const WORK_PER_CLOCK_CHECK = 2000;
const STEPS_PER_CLOCK_CHECK = 16;

export interface GrepQuery {
  pattern: string;
  path?: string;
  glob?: string;
  ignore_case?: boolean;
  encoding?: string;
}

export interface Match {
  path: string;
  line: number;
  text: string;
}

export interface Matches {
  matches: Match[];
  isCut: boolean;
  isOutOfTime: boolean;
  /** The lines, as path:line, at which the pattern was too costly and the rest of the file was given up. */
  abandoned: string[];
  skipped: number;
}

/** The part of a long line around its match. */
function excerpt(line: string, at: number): string {
  if (line.length <= MAX_SHOWN_LINE) return line;
  const start = characterBoundary(line, Math.max(0, Math.min(at - 100, line.length - MAX_SHOWN_LINE + 6)));
  const end = characterBoundary(line, start + MAX_SHOWN_LINE - 6);
  return `${start > 0 ? "..." : ""}${line.slice(start, end)}${end < line.length ? "..." : ""}`;
}

class Search {
  readonly result: Matches = { matches: [], isCut: false, isOutOfTime: false, abandoned: [], skipped: 0 };
  private readonly pattern: LinePattern;
  private readonly encoding: string | undefined;
  private readonly sieve: Sieve | undefined;
  private readonly pacer: Pacer;

  constructor(
    query: GrepQuery,
    private readonly limit: number,
    private readonly context: ToolContext,
  ) {
    this.pattern = new LinePattern(query.pattern, query.ignore_case ?? false);
    this.encoding = encodingFor(query.encoding, context);
    if (this.pattern.texts.length > 0 && !this.encoding?.includes("16")) this.sieve = new Sieve(this.pattern);
    this.pacer = new Pacer(context.signal);
  }

  async searchTree(walk: Walk): Promise<void> {
    for (let steps = 1; !walk.isDone && !this.result.isCut && !this.result.isOutOfTime; steps++) {
      const path = walk.step();
      try {
        if (path !== undefined && this.mayMatch(path)) await this.searchFile(path);
      } catch (error) {
        if (this.context.signal.aborted || codeOf(error) === undefined) throw error;
        this.result.skipped++;
      }
      if (steps % STEPS_PER_CLOCK_CHECK === 0 && this.pacer.isDue()) await this.pause();
    }
    this.result.skipped += walk.skipped;
  }

  async searchFile(path: string): Promise<void> {
    const { result, context } = this;
    const file = context.app.fs.open(path);
    try {
      const reader = new LineReader(file, this.encoding, MAX_SEARCHED_LINE);
      let work = 0;
      for (let line = 1; !reader.looksBinary && !result.isCut && !result.isOutOfTime; line++) {
        const text = reader.next();
        if (text === undefined) break;
        const at = this.pattern.mayMatch(text) ? this.pattern.search(text, MAX_BACKTRACKS) : -1;
        if (at === undefined) {
          result.abandoned.push(`${shownPath(path, context.app.workspace)}:${line}`);
          return await this.pause();
        }
        if (at >= 0 && result.matches.length === this.limit) result.isCut = true;
        else if (at >= 0)
          result.matches.push({ path: shownPath(path, context.app.workspace), line, text: excerpt(text, at) });
        work += text.length + 1;
        if (work < WORK_PER_CLOCK_CHECK) continue;
        work = 0;
        if (this.pacer.isDue()) await this.pause();
      }
    } finally {
      file.close();
    }
  }

  private mayMatch(path: string): boolean {
    if (this.sieve === undefined) return true;
    const file = this.context.app.fs.open(path);
    try {
      return this.sieve.mayMatch(file);
    } finally {
      file.close();
    }
  }

  private async pause(): Promise<void> {
    await this.pacer.pause();
    this.result.isOutOfTime = this.pacer.elapsedMs > MAX_SEARCH_SECONDS * 1000;
  }
}

export async function grep(query: GrepQuery, limit: number, context: ToolContext): Promise<Matches> {
  const root = await reach(query.path ?? ".", "read", context);
  const search = new Search(query, limit, context);
  if (root.info?.kind === "directory") {
    const glob = query.glob ? new Glob(withNameBytes(query.glob)) : undefined;
    await search.searchTree(new Walk(context.app, root.path, glob));
  } else {
    fileInfoOf(root);
    await search.searchFile(root.path);
  }
  return search.result;
}
