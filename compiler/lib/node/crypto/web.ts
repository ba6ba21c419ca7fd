/**
 * The global `crypto`.
 * @tag Crypto
 */

export { getRandomValues, randomUUID } from "./random.ts";
export * as subtle from "./subtle.ts";
