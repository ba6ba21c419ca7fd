import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { LongestFirst } from "./test/support/order.ts";
import { TotalsReporter } from "./test/support/reporter.ts";

const isSoak = process.env.SOAK === "1";
// A test's first use of a program builds it, which from a cold cache includes SQLite, and in the long run every slice.
const timeout = (isSoak ? 60 : 10) * 60_000;
const files = isSoak ? "**/*.{test,soak}.ts" : "**/*.test.ts";

// Optimising C is most of a test's cost, and tcc does none. Tests that need the optimiser ask for it.
const env = isSoak || process.platform !== "linux" ? {} : { CC: "tcc" };

export default defineConfig({
  test: {
    env,
    // As in the compiler's own thread, most of what is allocated dies young.
    execArgv: ["--max-semi-space-size=64"],
    projects: [
      { extends: true, test: { name: "agent", include: [`test/agent/${files}`] } },
      // These share their processes, in which the compiler then runs three times as fast as in a new one.
      { extends: true, test: { name: "compiler", include: [`test/!(agent)/${files}`], isolate: false } },
    ],
    setupFiles: ["test/support/setup.ts"],
    sequence: { sequencer: LongestFirst },
    reporters: ["default", new TotalsReporter()],
    testTimeout: timeout,
    hookTimeout: timeout,
    // Some tests mostly wait.
    maxWorkers: availableParallelism() + (isSoak ? 2 : 1),
    maxConcurrency: 2,
  },
});
