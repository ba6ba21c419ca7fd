import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { TotalsReporter } from "./test/support/reporter.ts";

// A test's first use of a program builds it, which from a cold cache includes SQLite.
const TEN_MINUTES = 600_000;

export default defineConfig({
  test: {
    include: [process.env.SOAK === "1" ? "test/**/*.soak.ts" : "test/**/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    reporters: ["default", new TotalsReporter()],
    testTimeout: TEN_MINUTES,
    hookTimeout: TEN_MINUTES,
    maxWorkers: availableParallelism(),
    maxConcurrency: 2,
  },
});
