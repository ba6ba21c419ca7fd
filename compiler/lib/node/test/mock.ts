// Functions that record their calls, and methods that are replaced by such functions for a while.

import { defineProperty } from "../../core/model/descriptors.ts";
import { prototypeOf } from "../../core/model/prototypes.ts";
import { applyFunction, constructWith, putOwn } from "../../intrinsics.ts";
import { ArgumentError } from "../../system/errors.ts";

type Callable = (...args: unknown[]) => unknown;

interface MockOptions {
  times?: number;
  getter?: boolean;
  setter?: boolean;
}

type Argument = Callable | MockOptions | undefined;

interface Call {
  arguments: unknown[];
  error: unknown;
  result: unknown;
  target: unknown;
  this: unknown;
}

class MockFunctionContext {
  private made: Call[] = [];
  private readonly original: Callable;
  private implementation: Callable;
  private readonly times: number | undefined;
  /** Implementations for one call each, by its number. */
  private readonly singles = new Map<number, Callable>();
  /** @internal */
  putBack: (() => void) | undefined;

  constructor(original: Callable, implementation: Callable, times: number | undefined) {
    this.original = original;
    this.implementation = implementation;
    this.times = times;
  }

  get calls(): Call[] {
    return this.made.slice();
  }

  callCount(): number {
    return this.made.length;
  }

  resetCalls(): void {
    this.made = [];
  }

  mockImplementation(implementation: Callable): void {
    this.implementation = implementation;
  }

  mockImplementationOnce(implementation: Callable, onCall: number = this.made.length): void {
    this.singles.set(onCall, implementation);
  }

  restore(): void {
    if (this.putBack === undefined) this.implementation = this.original;
    else this.putBack();
  }

  /** @internal */
  record(receiver: unknown, newTarget: unknown, args: unknown[]): unknown {
    const number = this.made.length;
    const code = this.singles.get(number) ?? this.implementation;
    this.singles.delete(number);
    if (number + 1 === this.times) this.restore();
    const target = newTarget === undefined ? undefined : this.original;
    const call: Call = { arguments: args, error: undefined, result: undefined, target, this: receiver };
    try {
      if (target === undefined) call.result = applyFunction(code, receiver, args);
      else call.this = call.result = constructWith(code, newTarget, args);
      return call.result;
    } catch (error) {
      call.error = error;
      throw error;
    } finally {
      this.made.push(call);
    }
  }
}

type Mock = Callable & { mock: MockFunctionContext };

function optionsIn(args: Argument[]): MockOptions {
  return args.find((arg) => typeof arg === "object") ?? {};
}

function findDescriptor(object: object | null, name: string): PropertyDescriptor | undefined {
  return object === null
    ? undefined
    : (Object.getOwnPropertyDescriptor(object, name) ?? findDescriptor(prototypeOf(object), name));
}

export class MockTracker {
  private contexts: MockFunctionContext[] = [];

  fn(...args: Argument[]): Mock {
    const [first, second] = args;
    const original = typeof first === "function" ? first : (): void => {};
    const context = new MockFunctionContext(
      original,
      typeof second === "function" ? second : original,
      optionsIn(args).times,
    );
    this.contexts.push(context);
    const mocked = /** @constructible */ function (this: unknown, ...given: unknown[]): unknown {
      return context.record(this, new.target, given);
    } as Mock;
    putOwn(mocked, "name", original.name);
    putOwn(mocked, "length", original.length);
    if (original.prototype) mocked.prototype = original.prototype;
    mocked.mock = context;
    return mocked;
  }

  method(object: object, name: string, ...args: Argument[]): Mock {
    const options = optionsIn(args);
    const descriptor = findDescriptor(object, name);
    const original: unknown = options.getter ? descriptor?.get : options.setter ? descriptor?.set : descriptor?.value;
    if (descriptor === undefined || typeof original !== "function")
      throw new ArgumentError(
        "ERR_INVALID_ARG_VALUE",
        `The argument 'methodName' must be a method. Received ${original}`,
      );
    const mocked = this.fn(
      original as Callable,
      args.find((arg) => typeof arg === "function"),
      options,
    );
    const change = options.getter ? { get: mocked } : options.setter ? { set: mocked } : { value: mocked };
    defineProperty(object, name, { ...descriptor, ...change });
    mocked.mock.putBack = () => defineProperty(object, name, descriptor);
    return mocked;
  }

  getter(object: object, name: string, ...args: Argument[]): Mock {
    return this.method(object, name, { ...optionsIn(args), getter: true }, ...args);
  }

  setter(object: object, name: string, ...args: Argument[]): Mock {
    return this.method(object, name, { ...optionsIn(args), setter: true }, ...args);
  }

  restoreAll(): void {
    for (const context of this.contexts.toReversed()) context.restore();
  }

  reset(): void {
    this.restoreAll();
    this.contexts = [];
  }
}

export const mock = new MockTracker();
