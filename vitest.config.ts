import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { TotalsReporter } from "./test/support/reporter.ts";

// A test's first use of a program builds it, which from a cold cache includes SQLite.
const TEN_MINUTES = 600_000;
const isSoak = process.env.SOAK === "1";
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
    reporters: ["default", new TotalsReporter()],
    testTimeout: TEN_MINUTES,
    hookTimeout: TEN_MINUTES,
    // Some tests mostly wait.
    maxWorkers: availableParallelism() + 1,
    maxConcurrency: 2,
  },
});
