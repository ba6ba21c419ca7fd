// Scratch folders last as long as the whole run, since test files that share a process also share what it has made.
import { removeScratchDirectories, scratchRoot } from "./scratch.ts";

export function setup(): void {
  process.env.TSC2C_TEST_SCRATCH = scratchRoot();
}

export const teardown = removeScratchDirectories;
