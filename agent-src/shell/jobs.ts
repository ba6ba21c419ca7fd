import { oneLine } from "../text/format.ts";
import { ShellProcess } from "./process.ts";
import { OUTPUT_BYTES } from "./run.ts";

const MAX_JOBS = 16;
const jobs = new Map<number, ShellProcess>();
let lastId = 0;

/**
 * Starts an approved command, which runs until it ends, is stopped, or codeosx exits. Returns its number.
 * `watch` is called before it starts, and what that returns when all of it has gone.
 */
export function startJob(command: string, directory: string, watch: () => () => void): number {
  for (const [id, job] of jobs) if (jobs.size >= MAX_JOBS && job.exit !== undefined) jobs.delete(id);
  if (jobs.size >= MAX_JOBS) throw new Error(`${MAX_JOBS} jobs are running already. Stop one with bash_job.`);
  jobs.set(++lastId, new ShellProcess(command, { directory, outputBytes: OUTPUT_BYTES, onGone: watch() }));
  return lastId;
}

export function findJob(id: number): ShellProcess {
  const job = jobs.get(id);
  if (job) return job;
  const known = [...jobs].map(([number, { command }]) => `${number} (${oneLine(command, 40)})`);
  throw new Error(`There is no job ${id}. Jobs: ${known.join(", ") || "none; they end when codeosx exits"}.`);
}
