// The root of the tests: it reports them in order, catches what they leave uncaught, and sets the exit status.

import { ts_write_stdout } from "../../core/native.ts";
import { setExitCode } from "../../core/program.ts";
import { onUncaught } from "../../core/recovery.ts";
import { now } from "../../events/clock.ts";
import { ArgumentError } from "../../system/errors.ts";
import { isTerminal } from "../../system/terminal.ts";
import { events } from "../process/events.ts";
import { reporterName } from "./settings.ts";
import { SpecReporter } from "./spec.ts";
import { TapReporter } from "./tap.ts";
import { owners, Test } from "./test.ts";

const STUCK = "Promise resolution is still pending but the event loop has already resolved";

export interface Reporter {
  /** The text for a finished test at the top level, with its children. */
  describe(test: Test, number: number): string;
  conclude(count: number, notes: string[]): string;
}

function chooseReporter(): Reporter {
  const name = reporterName ?? (isTerminal(1) ? "spec" : "tap");
  if (name === "spec") return new SpecReporter();
  if (name === "tap") return new TapReporter();
  throw new ArgumentError("ERR_INVALID_ARG_VALUE", `The test reporter must be spec or tap, and not ${name}`);
}

function categoryOf({ isSuite, skip, todo, failure }: Test): string {
  if (isSuite) return "suites";
  if (skip) return "skipped";
  if (todo) return "todo";
  if (failure === undefined) return "pass";
  return ["cancelledByParent", "testTimeoutFailure", "testAborted"].includes(failure.type) ? "cancelled" : "fail";
}

function descendantsOf(test: Test): Test[] {
  return test.children.flatMap((child) => [child, ...descendantsOf(child)]);
}

class Harness {
  readonly root = new Test(undefined, false, "<root>", {}, undefined);
  private readonly reporter = chooseReporter();
  private reported = 0;
  private hasConcluded = false;

  constructor() {
    this.root.onProgress = () => this.report();
    onUncaught((thrown, promise) =>
      this.blame(thrown, promise === undefined ? "uncaughtException" : "unhandledRejection"),
    );
    events.on("beforeExit", () => {
      this.root.cancelChildren(STUCK);
      this.root.runAfterHooks().then(() => this.conclude());
    });
  }

  private report(): void {
    const { children } = this.root;
    while (children[this.reported]?.isFinished)
      ts_write_stdout(this.reporter.describe(children[this.reported], ++this.reported));
    // They may close what keeps the program running.
    if (this.reported === children.length)
      setImmediate(() => this.reported === children.length && this.root.runAfterHooks());
  }

  /** An error outside any test is the program's, and ends it as usual. */
  private blame(thrown: unknown, type: string): boolean {
    const test = owners.getStore();
    if (test === undefined || test === this.root) return false;
    if (!test.isFinished) test.stop(type, thrown);
    else {
      const place = test.location === undefined ? "" : ` at ${test.location}`;
      this.root.diagnostics.push(
        `Error: Test "${test.name}"${place} generated asynchronous activity after the test ended. This activity created the error "${thrown}" and would have caused the test to fail, but instead triggered an ${type} event.`,
      );
      setExitCode(1);
    }
    return true;
  }

  private conclude(): void {
    if (this.hasConcluded) return;
    this.hasConcluded = true;
    const { root } = this;
    const all = descendantsOf(root);
    const notes = [...root.diagnostics, `tests ${all.filter((test) => !test.isSuite).length}`];
    if (root.failure !== undefined) notes.unshift(`A hook outside any test failed: ${root.failure.cause}`);
    for (const category of ["suites", "pass", "fail", "cancelled", "skipped", "todo"])
      notes.push(`${category} ${all.filter((test) => categoryOf(test) === category).length}`);
    notes.push(`duration_ms ${+now().toFixed(6)}`);
    ts_write_stdout(this.reporter.conclude(root.children.length, notes));
    if ([root, ...all].some(({ failure, todo }) => failure !== undefined && !todo)) setExitCode(1);
  }
}

const harness = new Harness();

export function currentTest(): Test {
  return owners.getStore() ?? harness.root;
}
