// Node's two queues of jobs that run before the event loop goes on: `process.nextTick` callbacks and microtasks.

import { dropFirst, elementAt, pushElement } from "../intrinsics.ts";
import { setDrainAfterMain } from "./program.ts";

/** A job takes no arguments, or the flow analysis would merge the values of all jobs. */
export type Job = () => void;

const microtasks: Job[] = [];
const ticks: Job[] = [];
let whenIdle: Job | undefined;
let afterJobs: Job | undefined;
/** Once set, it is applied to each job where that is scheduled. `AsyncLocalStorage` thus follows the work. */
export let wrapJob: ((job: Job) => Job) | undefined;

export function setJobWrapper(wrapper: (job: Job) => Job): void {
  wrapJob = wrapper;
}

export function queueMicrotask(job: Job): void {
  setDrainAfterMain(drainAfterMain);
  pushElement(microtasks, wrapJob === undefined ? job : wrapJob(job));
}

export function nextTick(job: Job): void {
  setDrainAfterMain(drainAfterMain);
  pushElement(ticks, wrapJob === undefined ? job : wrapJob(job));
}

/** Sets the job that runs each time both queues have emptied. */
export function setIdleCheck(check: Job): void {
  setDrainAfterMain(drainAfterMain);
  whenIdle = check;
}

/** Sets what weak references do at the same point. */
export function setAfterJobs(job: Job): void {
  setDrainAfterMain(drainAfterMain);
  afterJobs = job;
}

function drain(queue: Job[]): void {
  while (queue.length > 0) {
    const job = elementAt(queue, 0);
    dropFirst(queue);
    job();
  }
}

export function runMicrotasks(): void {
  do {
    drain(ticks);
    drain(microtasks);
    if (ticks.length === 0 && whenIdle !== undefined) whenIdle();
  } while (ticks.length > 0 || microtasks.length > 0);
  if (afterJobs !== undefined) afterJobs();
}

/** Node evaluates an ES module from within a microtask, so this once microtasks come before ticks. */
function drainAfterMain(): void {
  drain(microtasks);
  runMicrotasks();
}
