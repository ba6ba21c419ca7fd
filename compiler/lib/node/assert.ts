/** @name ok */

export * from "./assert/common.ts";
export { ok as $call } from "./assert/common.ts";
export { deepEqual, equal, notDeepEqual, notEqual } from "./assert/comparisons.ts";
export * as strict from "./assert/strict.ts";
