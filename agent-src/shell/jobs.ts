import { oneLine } from "../text/format.ts";
import { ShellProcess } from "./process.ts";
import { OUTPUT_BYTES } from "./run.ts";

const MAX_JOBS = 16;
const jobs = new Map<number, ShellProcess>();
let lastId = 0;

/** Starts an approved command, which runs until it ends, is stopped, or codeosx exits. Returns its number. */
export function startJob(command: string, directory: string, onEnd: () => void): number {
  for (const [id, job] of jobs) if (jobs.size >= MAX_JOBS && job.exit !== undefined) jobs.delete(id);
  if (jobs.size >= MAX_JOBS) throw new Error(`${MAX_JOBS} jobs are running already. Stop one with bash_job.`);
  const job = new ShellProcess(command, { directory, outputBytes: OUTPUT_BYTES });
  jobs.set(++lastId, job);
  // What it has left running may still change files.
  job.finished.then(() => job.family.isAlive || onEnd());
  return lastId;
}

export function findJob(id: number): ShellProcess {
  const job = jobs.get(id);
  if (job) return job;
  const known = [...jobs].map(([number, { command }]) => `${number} (${oneLine(command, 40)})`);
  throw new Error(`There is no job ${id}. Jobs: ${known.join(", ") || "none; they end when codeosx exits"}.`);
}
