// Does the compiler's work for client.ts, one job at a time.
import { type MessagePort, parentPort } from "node:worker_threads";
import { compile, dumpIr, examine } from "../compile.ts";
import { type Inputs, takeInputs } from "../inputs.ts";

const jobs = { compile, dumpIr, examine };
export type Jobs = typeof jobs;

export interface Request {
  name: keyof Jobs;
  args: unknown[];
}

export interface Reply {
  result?: unknown;
  failure?: unknown;
  inputs: Inputs;
  heapBytes: number;
}

function attempt({ name, args }: Request, afterJob: () => void): Pick<Reply, "result" | "failure"> {
  try {
    const result: unknown = Reflect.apply(jobs[name], undefined, args);
    afterJob();
    return { result };
  } catch (failure) {
    return { failure };
  }
}

export function serve(afterJob: () => void): void {
  const port = parentPort as MessagePort;
  port.on("message", (request: Request) => {
    const outcome = attempt(request, afterJob);
    port.postMessage({ ...outcome, inputs: takeInputs(), heapBytes: process.memoryUsage().heapTotal } satisfies Reply);
  });
}
