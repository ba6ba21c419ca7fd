/** @name test */

export { after, afterEach, before, beforeEach, only, skip, test as $call, todo } from "./test/declarations.ts";
export { mock } from "./test/mock.ts";
export * as describe from "./test/suite.ts";
export * as suite from "./test/suite.ts";
export * as it from "./test.ts";
export * as test from "./test.ts";
