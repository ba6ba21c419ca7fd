// Has a thread translate TypeScript to C. Node fixes the main thread's memory before any script runs, at less than a
// large package needs, whereas a new thread can be given more. The thread stays for the next job, whose work V8 has then
// compiled already.
import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { addInputs } from "../inputs.ts";
import { packageRoot } from "../package-root.ts";
import type { Jobs, Reply, Request } from "./server.ts";

/** Most of what the compiler allocates dies young, so a large young generation saves a fifth of its time. */
const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 6144, maxYoungGenerationSizeMb: 192 };
/** A thread that has grown past this is ended, which leaves the memory to the C compiler. */
const MAX_KEPT_BYTES = 1e9;

let worker: Worker | undefined;
let lastJob: Promise<unknown> = Promise.resolve();

async function ask(request: Request): Promise<Reply> {
  const thread =
    worker ?? new Worker(join(packageRoot, "bin/thread.js"), { resourceLimits: RESOURCE_LIMITS, execArgv: [] });
  worker = undefined;
  thread.ref();
  thread.postMessage(request);
  const [reply] = (await once(thread, "message")) as [Reply];
  thread.unref();
  if (reply.heapBytes > MAX_KEPT_BYTES) await thread.terminate();
  else worker = thread;
  return reply;
}

function explained(error: NodeJS.ErrnoException): never {
  if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
  throw new Error("the compiler ran out of memory. To allow it more, set NODE_OPTIONS=--max-old-space-size=MEGABYTES.");
}

export async function inThread<Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
): Promise<ReturnType<Jobs[Name]>> {
  const job = lastJob.then(() => ask({ name, args }));
  lastJob = job.catch(() => undefined);
  const { result, failure, inputs } = await job.catch(explained);
  addInputs(inputs);
  if (failure !== undefined) throw failure;
  return result as ReturnType<Jobs[Name]>;
}
