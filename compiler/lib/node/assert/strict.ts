/** @name strict */

export * from "./common.ts";
export { ok as $call } from "./common.ts";
export {
  deepStrictEqual as deepEqual,
  notDeepStrictEqual as notDeepEqual,
  notStrictEqual as notEqual,
  strictEqual as equal,
} from "./comparisons.ts";
export * as strict from "./strict.ts";
