// `--watch`: does the work again each time that one of its files changes.
//
// The files are polled. Unlike the kernel's notices, that survives an editor that saves by renaming, and works on a
// shared folder. The compiler stays loaded and warm between rounds, which is most of the gain.
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Inputs, noteInput, stampOf, takeInputs } from "../inputs.ts";
import { describeFailure, displayPath } from "./report.ts";

const POLL_MS = 40;
/** A package changes rarely, and has many files. */
const POLLS_PER_PACKAGE_POLL = 25;

/** Resolves to what must be ended before the next round. */
export type Round = () => Promise<(() => Promise<void>) | undefined>;

async function nextChange(inputs: Inputs): Promise<string> {
  const all = [...inputs];
  const own = all.filter(([path]) => !path.includes("/node_modules/"));
  for (let poll = 1; ; poll++) {
    await sleep(POLL_MS);
    const changed = (poll % POLLS_PER_PACKAGE_POLL === 0 ? all : own).find(([path, stamp]) => stampOf(path) !== stamp);
    if (changed) return changed[0];
  }
}

export async function watch(file: string, round: Round): Promise<never> {
  for (;;) {
    noteInput(file);
    let end: Awaited<ReturnType<Round>>;
    let failure: string | undefined;
    try {
      end = await round();
    } catch (error) {
      failure = describeFailure(error);
    }
    const inputs = takeInputs();
    if (failure !== undefined) {
      // The remedy may be a new file.
      for (const folder of [...inputs.keys()].map(dirname)) inputs.set(folder, stampOf(folder));
      console.error(failure);
    }
    console.error(`tsc2c: ${displayPath(await nextChange(inputs))} has changed`);
    await end?.();
  }
}
