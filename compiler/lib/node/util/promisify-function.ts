/** @name promisify */

export { custom, promisify as $call } from "./promisify.ts";
