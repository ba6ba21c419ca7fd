// A test or a suite, and how it runs. The whole program is a test too: the root.

import { now } from "../../events/clock.ts";
import { Timeout } from "../../events/loop.ts";
import { callFunction } from "../../intrinsics.ts";
import { AsyncLocalStorage } from "../async_hooks.ts";
import { TestContext } from "./context.ts";
import { callerLocation } from "./locations.ts";
import { namePatterns, runsOnlyMarked } from "./settings.ts";

export type Body = (context: TestContext, done?: (error?: unknown) => void) => unknown;
export type Argument = string | Options | Body | undefined;
type HookName = "before" | "after" | "beforeEach" | "afterEach";

export interface Options {
  skip?: boolean | string;
  todo?: boolean | string;
  only?: boolean;
  timeout?: number;
  concurrency?: boolean | number;
  plan?: number;
  signal?: AbortSignal;
}

export interface Failure {
  type: string;
  /** What was thrown, or the runner's own explanation. */
  cause: unknown;
}

const UNFINISHED = "test did not finish before its parent and was cancelled";

/** The test that the running code belongs to. */
export const owners = new AsyncLocalStorage<Test>();

/** A function with a second parameter is given a callback. */
function invoke(body: Body, context: TestContext): Promise<unknown> {
  return new Promise((resolve, reject) => {
    if (body.length < 2) resolve(callFunction(body, context, context));
    else if (
      callFunction(body, context, context, (error) =>
        queueMicrotask(() => (error ? reject(error) : resolve(0))),
      ) instanceof Promise
    )
      reject("passed a callback but also returned a Promise");
  });
}

export class Test {
  readonly name: string;
  readonly parent: Test | undefined;
  readonly isSuite: boolean;
  readonly location: string | undefined = callerLocation();
  readonly children: Test[] = [];
  readonly diagnostics: string[] = [];
  readonly context: TestContext = new TestContext(this);
  readonly aborter = new AbortController();
  skip: boolean | string | undefined;
  todo: boolean | string | undefined;
  failure: Failure | undefined;
  /** In milliseconds. Zero if it never started. */
  duration = 0;
  isFinished = false;
  plan: number | undefined;
  assertions = 0;
  runsOnlyMarked: boolean;
  /** Called as each child finishes. */
  onProgress: (() => void) | undefined;
  private readonly options: Options;
  private readonly body: Body | undefined;
  private readonly hooks: Record<HookName, Body[]> = { before: [], after: [], beforeEach: [], afterEach: [] };
  private readonly waiting: Test[] = [];
  private readonly concurrency: number;
  private running = 0;
  private startTime: number | undefined;
  private timer: Timeout | undefined;
  /** What its children wait for: a suite's function, and the `before` hooks. */
  private preparation: Promise<unknown> | undefined;
  private announceEnd: (() => void) | undefined;
  private announceStop: (() => void) | undefined;
  private readonly ended = new Promise<void>((resolve) => (this.announceEnd = resolve));
  private readonly stopped = new Promise<void>((resolve) => (this.announceStop = resolve));

  constructor(parent: Test | undefined, isSuite: boolean, name: string, options: Options, body: Body | undefined) {
    this.parent = parent;
    this.isSuite = isSuite;
    this.name = name;
    this.options = options;
    this.body = body;
    this.todo = options.todo;
    this.plan = options.plan;
    this.runsOnlyMarked = parent === undefined && runsOnlyMarked;
    this.skip = this.reasonToLeaveOut() ?? options.skip;
    const { concurrency = parent?.concurrency ?? 1 } = options;
    this.concurrency = concurrency === true ? Infinity : concurrency || 1;
    if (options.only && !runsOnlyMarked)
      this.diagnostics.push("'only' and 'runOnly' require the --test-only command-line option.");
  }

  /** Declares a child. The promise is fulfilled when that has finished, whether or not it passed. */
  add(isSuite: boolean, args: Argument[], forced?: Options): Promise<void> {
    const body = args.find((arg) => typeof arg === "function");
    const name = args.find((arg) => typeof arg === "string") || body?.name || "<anonymous>";
    const options = { ...args.find((arg) => typeof arg === "object"), ...forced };
    if (this.isFinished && this.parent !== undefined) {
      const late = (): never => {
        throw "test could not be started because its parent finished";
      };
      return this.parent.add(false, [name, late]);
    }
    const child = new Test(this, isSuite, name, options, body);
    this.children.push(child);
    this.waiting.push(child);
    if (options.only && runsOnlyMarked && this.isSuite) this.runsOnlyMarked = true;
    if (isSuite && body !== undefined && !child.skip)
      child.preparation = child.guard(
        "testCodeFailure",
        () => new Promise((resolve) => resolve(callFunction(body, child.context, child.context))),
      );
    if (this.parent === undefined) queueMicrotask(() => this.startChildren());
    else if (!this.isSuite) this.startChildren();
    return child.ended;
  }

  addHook(name: HookName, hook: Body): void {
    if (name !== "before" || this.isSuite) this.hooks[name].push(hook);
    else {
      const start = (): Promise<void> => this.runHooks([hook]);
      this.preparation = this.preparation?.then(start) ?? start();
    }
  }

  /** Only the first failure counts. */
  fail(type: string, cause: unknown): void {
    this.failure ??= { type, cause };
  }

  /** Fails it, and stops waiting for its function. */
  stop(type: string, cause: unknown): void {
    if (this.isFinished) return;
    this.fail(type, cause);
    this.announceStop?.();
  }

  /** Ends every child that is running or still to run. */
  cancelChildren(reason: string): void {
    this.waiting.length = 0;
    for (const child of this.children) {
      if (child.isFinished) continue;
      child.stop("cancelledByParent", reason);
      child.finish();
    }
  }

  runAfterHooks(): Promise<void> {
    return this.runHooks(this.hooks.after.splice(0));
  }

  private matchesName(): boolean {
    return (
      this.parent !== undefined &&
      (namePatterns.some((pattern) => pattern.test(this.name)) || this.parent.matchesName())
    );
  }

  private reasonToLeaveOut(): string | undefined {
    if (this.parent?.runsOnlyMarked && !this.parent.isSuite && !this.options.only) return "'only' option not set";
    const isNamed = this.isSuite || namePatterns.length === 0 || this.matchesName();
    return isNamed ? undefined : "test name does not match pattern";
  }

  private startChildren(): void {
    while (this.running < this.concurrency) {
      const child = this.waiting.shift();
      if (child === undefined) return;
      this.running++;
      if (this.isSuite && this.runsOnlyMarked && !child.options.only) child.skip = "'only' option not set";
      child.run().then(() => {
        this.running--;
        this.startChildren();
      });
    }
  }

  /** Runs some of the program's code, until that ends or this test is stopped. */
  private async guard(type: string, work: () => Promise<unknown>): Promise<void> {
    try {
      await Promise.race([owners.run(this, work), this.stopped]);
    } catch (thrown) {
      this.fail(type, thrown);
    }
  }

  /** These also run after a test was stopped, so as to clean up. */
  private async runHooks(hooks: Body[]): Promise<void> {
    try {
      for (const hook of hooks) await owners.run(this, () => invoke(hook, this.context));
    } catch (thrown) {
      this.fail("hookFailed", thrown);
    }
  }

  private inheritedHooks(name: HookName): Body[] {
    const outer = this.parent?.inheritedHooks(name) ?? [];
    return name === "beforeEach" ? outer.concat(this.hooks[name]) : this.hooks[name].concat(outer);
  }

  private watchLimits(): void {
    let { timeout } = this.options;
    for (let outer = this.parent; outer !== undefined; outer = outer.parent) timeout ??= outer.options.timeout;
    if (timeout !== undefined && timeout !== Infinity)
      this.timer = new Timeout(
        () => this.stop("testTimeoutFailure", `test timed out after ${timeout}ms`),
        timeout,
      ).unref();
    const { signal } = this.options;
    const abort = (): void => this.stop("testAborted", signal?.reason);
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort);
  }

  private async run(): Promise<void> {
    const parent = this.parent as Test;
    if (parent.preparation !== undefined) await parent.preparation;
    if (this.isFinished) return;
    this.startTime = now();
    if (parent.failure?.type === "hookFailed") this.fail("hookFailed", parent.failure.cause);
    if (!this.skip) {
      this.watchLimits();
      await (this.isSuite ? this.runSuite() : this.runBody(parent));
      await this.runAfterHooks();
    }
    this.finish();
  }

  private async runSuite(): Promise<void> {
    await this.preparation;
    if (this.failure === undefined) await this.runHooks(this.hooks.before);
    if (this.failure !== undefined) return;
    this.startChildren();
    await Promise.race([Promise.all(this.children.map((child) => child.ended)), this.stopped]);
  }

  private async runBody(parent: Test): Promise<void> {
    const { body } = this;
    const preparations = parent.inheritedHooks("beforeEach");
    if (preparations.length > 0) await this.runHooks(preparations);
    if (body !== undefined && this.failure === undefined)
      await this.guard("testCodeFailure", () => invoke(body, this.context));
    if (this.plan !== undefined && this.plan !== this.assertions)
      this.fail("testCodeFailure", `plan expected ${this.plan} assertions but received ${this.assertions}`);
    await this.runHooks(parent.inheritedHooks("afterEach"));
  }

  private finish(): void {
    if (this.isFinished) return;
    this.isFinished = true;
    this.timer?.close();
    this.duration = this.startTime === undefined ? 0 : now() - this.startTime;
    this.cancelChildren(UNFINISHED);
    const failed = this.children.filter((child) => child.failure !== undefined && !child.todo).length;
    if (failed > 0) this.fail("subtestsFailed", `${failed} subtest${failed === 1 ? "" : "s"} failed`);
    this.context.release();
    this.aborter.abort();
    this.announceEnd?.();
    this.parent?.onProgress?.();
  }
}
