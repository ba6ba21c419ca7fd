// The prototypes of async functions and of generator functions.
import { AsyncGeneratorObject } from "./async-generator.ts";
import { GeneratorObject } from "./generator.ts";
import { FunctionMethods } from "./object-methods.ts";

/** The `constructor` of a generator is the prototype of its function. A class cannot spell out a field of that name. */
export const CONSTRUCTOR: string = "constructor";

/** @arity 1 */
export class AsyncFunction extends FunctionMethods {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "AsyncFunction";
}

/** @arity 1 */
export class GeneratorFunction extends FunctionMethods {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "GeneratorFunction";
  /** @prototype */
  readonly prototype: object = GeneratorObject.prototype;
}

/** @arity 1 */
export class AsyncGeneratorFunction extends FunctionMethods {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "AsyncGeneratorFunction";
  /** @prototype */
  readonly prototype: object = AsyncGeneratorObject.prototype;
}
