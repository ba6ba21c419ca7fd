// The functions of `node:test` that declare tests, suites and hooks inside whatever is running.

import { currentTest } from "./harness.ts";
import type { Argument, Body, Options } from "./test.ts";

function declare(isSuite: boolean, args: Argument[], forced?: Options): Promise<void> {
  const parent = currentTest();
  const done = parent.add(isSuite, args, forced);
  // A suite's tests wait for its function, which must therefore not wait for them.
  return parent.isSuite ? Promise.resolve() : done;
}

export function test(...args: Argument[]): Promise<void> {
  return declare(false, args);
}

export function skip(...args: Argument[]): Promise<void> {
  return declare(false, args, { skip: true });
}

export function todo(...args: Argument[]): Promise<void> {
  return declare(false, args, { todo: true });
}

export function only(...args: Argument[]): Promise<void> {
  return declare(false, args, { only: true });
}

export function suite(...args: Argument[]): Promise<void> {
  return declare(true, args);
}

export function skipSuite(...args: Argument[]): Promise<void> {
  return declare(true, args, { skip: true });
}

export function todoSuite(...args: Argument[]): Promise<void> {
  return declare(true, args, { todo: true });
}

export function onlySuite(...args: Argument[]): Promise<void> {
  return declare(true, args, { only: true });
}

export function before(hook: Body): void {
  currentTest().addHook("before", hook);
}

export function after(hook: Body): void {
  currentTest().addHook("after", hook);
}

export function beforeEach(hook: Body): void {
  currentTest().addHook("beforeEach", hook);
}

export function afterEach(hook: Body): void {
  currentTest().addHook("afterEach", hook);
}
