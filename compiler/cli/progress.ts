import type { Progress } from "../link/objects.ts";

const QUIET_START_MS = 1000;
const LOG_INTERVAL_MS = 10_000;
const CLEAR_LINE = "\r\x1b[K";

/** Progress on stderr: one line that changes on a terminal, an occasional line in a log, nothing for quick builds. */
export class ProgressLine implements Progress {
  private readonly onTerminal = process.stderr.isTTY === true && process.env.TERM !== "dumb";
  private nextReport = Date.now() + (this.onTerminal ? QUIET_START_MS : LOG_INTERVAL_MS);
  private total = 0;
  private done = 0;
  private visible = false;

  /** `logs` is false when stderr will belong to the program being run. */
  constructor(private readonly logs: boolean) {}

  queued(): void {
    this.total++;
  }

  started(name: string): void {
    if (Date.now() < this.nextReport) return;
    const text = `[${this.done}/${this.total}] compiling ${name}`;
    if (this.onTerminal) {
      process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
      this.visible = true;
    } else if (this.logs) {
      process.stderr.write(`${text}\n`);
      this.nextReport = Date.now() + LOG_INTERVAL_MS;
    }
  }

  finished(): void {
    this.done++;
  }

  async during<T>(work: (progress: Progress) => Promise<T>): Promise<T> {
    try {
      return await work(this);
    } finally {
      if (this.visible) process.stderr.write(CLEAR_LINE);
    }
  }
}
