// Ends the output with one plain line of totals, for people and scripts that read only that.
import type { Reporter, TestModule } from "vitest/node";

export class TotalsReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[], unhandledErrors: readonly unknown[]): void {
    const count = (module: TestModule, state: "passed" | "failed") => [...module.children.allTests(state)].length;
    let passed = 0;
    let failed = unhandledErrors.length;
    for (const module of modules) {
      passed += count(module, "passed");
      // A file can fail outside any test, as when it cannot be imported.
      failed += count(module, "failed") || Number(module.state() === "failed");
    }
    process.once("exit", () => console.log(`${passed} passed, ${failed} failed`));
  }
}
