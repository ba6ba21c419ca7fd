// What a test's function is given.

import { applyFunction } from "../../intrinsics.ts";
import * as assert from "../assert.ts";
import { MockTracker } from "./mock.ts";
import { runsOnlyMarked } from "./settings.ts";
import type { Argument, Body, Test } from "./test.ts";

export class TestContext {
  private readonly owner: Test;
  private tracker: MockTracker | undefined;

  constructor(owner: Test) {
    this.owner = owner;
  }

  get name(): string {
    return this.owner.name;
  }

  get fullName(): string {
    const { parent, name } = this.owner;
    return parent?.parent === undefined ? name : `${parent.context.fullName} > ${name}`;
  }

  get signal(): AbortSignal {
    return this.owner.aborter.signal;
  }

  get mock(): MockTracker {
    this.tracker ??= new MockTracker();
    return this.tracker;
  }

  /** The assertions, counted for `plan`. */
  get assert(): object {
    const counting =
      <F>(check: F) =>
      (...args: unknown[]): unknown => {
        this.owner.assertions++;
        return applyFunction(check, undefined, args);
      };
    return {
      ok: counting(assert.ok),
      fail: counting(assert.fail),
      ifError: counting(assert.ifError),
      equal: counting(assert.equal),
      notEqual: counting(assert.notEqual),
      strictEqual: counting(assert.strictEqual),
      notStrictEqual: counting(assert.notStrictEqual),
      deepEqual: counting(assert.deepEqual),
      notDeepEqual: counting(assert.notDeepEqual),
      deepStrictEqual: counting(assert.deepStrictEqual),
      notDeepStrictEqual: counting(assert.notDeepStrictEqual),
      match: counting(assert.match),
      doesNotMatch: counting(assert.doesNotMatch),
      throws: counting(assert.throws),
      doesNotThrow: counting(assert.doesNotThrow),
      rejects: counting(assert.rejects),
      doesNotReject: counting(assert.doesNotReject),
    };
  }

  test(...args: Argument[]): Promise<void> {
    this.owner.assertions++;
    return this.owner.add(false, args);
  }

  plan(count: number): void {
    this.owner.plan = count;
  }

  diagnostic(message: string): void {
    this.owner.diagnostics.push(message);
  }

  skip(reason?: string): void {
    this.owner.skip = reason || true;
  }

  todo(reason?: string): void {
    this.owner.todo = reason || true;
  }

  runOnly(isOn: boolean): void {
    this.owner.runsOnlyMarked = isOn && runsOnlyMarked;
  }

  before(hook: Body): void {
    this.owner.addHook("before", hook);
  }

  after(hook: Body): void {
    this.owner.addHook("after", hook);
  }

  beforeEach(hook: Body): void {
    this.owner.addHook("beforeEach", hook);
  }

  afterEach(hook: Body): void {
    this.owner.addHook("afterEach", hook);
  }

  /** @internal */
  release(): void {
    this.tracker?.reset();
  }
}
