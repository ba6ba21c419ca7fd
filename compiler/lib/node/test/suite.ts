/** @name suite */

export { onlySuite as only, skipSuite as skip, suite as $call, todoSuite as todo } from "./declarations.ts";
