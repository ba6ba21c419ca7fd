// Promise's operations by the standard's own steps, for subclasses and for promises whose methods a program replaces.
import { callFunction, constructWith, pushElement } from "../intrinsics.ts";
import { anObject, callable } from "./checks.ts";
import { speciesOf } from "./model/species.ts";
import { Promise } from "./promise.ts";

type Settle = (outcome: unknown) => unknown;
type Thenable = { then(onFulfilled: unknown, onRejected?: unknown): unknown };

export interface Capability {
  promise: unknown;
  resolve: Settle;
  reject: Settle;
}

/** A subclass's promise can only be settled through the functions that its constructor hands out. */
export function capabilityOf<C>(maker: C): Capability {
  let resolve: Settle | undefined;
  let reject: Settle | undefined;
  const promise = constructWith(callable(maker), maker, [
    (givenResolve: Settle, givenReject: Settle): void => {
      if (resolve !== undefined || reject !== undefined)
        throw new TypeError("Promise executor has already been invoked");
      resolve = givenResolve;
      reject = givenReject;
    },
  ]);
  return { promise, resolve: callable(resolve) as Settle, reject: callable(reject) as Settle };
}

export function resolvedBy<C, T>(maker: C, value: T): unknown {
  anObject(maker);
  if (value instanceof Promise && value.constructor === maker) return value;
  const { promise, resolve } = capabilityOf(maker);
  resolve(value);
  return promise;
}

export function finallyOf<T>(promise: T, onSettled: unknown): unknown {
  const maker = speciesOf(anObject(promise)) ?? Promise;
  if (typeof onSettled !== "function") return (promise as Thenable).then(onSettled, onSettled);
  const afterwards = (): Thenable => resolvedBy(maker, onSettled()) as Thenable;
  return (promise as Thenable).then(
    (value: unknown) => afterwards().then(() => value),
    (reason: unknown) =>
      afterwards().then(() => {
        throw reason;
      }),
  );
}

/** Gives a handler that puts what `convert` makes of its argument in the item's place among the outcomes. */
type Recorder = (convert: Settle) => Settle;

/**
 * Has `watch` subscribe to each item. Once each has recorded an outcome, `complete` gets them all.
 * @specialize
 */
function combine(
  maker: unknown,
  items: Iterable<unknown>,
  watch: (item: Thenable, record: Recorder, capability: Capability) => void,
  complete: (outcomes: unknown[], capability: Capability) => unknown,
): unknown {
  const capability = capabilityOf(maker);
  const outcomes: unknown[] = [];
  let remaining = 1;
  const countDown = (): unknown => (--remaining === 0 ? complete(outcomes, capability) : undefined);
  try {
    const resolve = callable((maker as { resolve: Settle }).resolve);
    for (const item of items) {
      const index = outcomes.length;
      let isRecorded = false;
      pushElement(outcomes, undefined);
      const record: Recorder = (convert) => (outcome) => {
        if (isRecorded) return undefined;
        isRecorded = true;
        outcomes[index] = convert(outcome);
        return countDown();
      };
      const promise = callFunction(resolve, maker, item) as Thenable;
      remaining++;
      watch(promise, record, capability);
    }
    countDown();
  } catch (exception) {
    callFunction(capability.reject, undefined, exception);
  }
  return capability.promise;
}

export function allOf<C, I extends Iterable<unknown>>(maker: C, items: I): unknown {
  return combine(
    maker,
    items,
    (item, record, { reject }) =>
      item.then(
        record((value) => value),
        reject,
      ),
    (values, { resolve }) => resolve(values),
  );
}

export function allSettledOf<C, I extends Iterable<unknown>>(maker: C, items: I): unknown {
  return combine(
    maker,
    items,
    (item, record) =>
      item.then(
        record((value) => ({ status: "fulfilled", value })),
        record((reason) => ({ status: "rejected", reason })),
      ),
    (reports, { resolve }) => resolve(reports),
  );
}

export function noneFulfilled<T>(reasons: T[]): Error {
  return new AggregateError(reasons, "All promises were rejected");
}

export function anyOf<C, I extends Iterable<unknown>>(maker: C, items: I): unknown {
  return combine(
    maker,
    items,
    (item, record, { resolve }) =>
      item.then(
        resolve,
        record((reason) => reason),
      ),
    (reasons, { reject }) => reject(noneFulfilled(reasons)),
  );
}

export function raceOf<C, I extends Iterable<unknown>>(maker: C, items: I): unknown {
  return combine(
    maker,
    items,
    (item, _, { resolve, reject }) => item.then(resolve, reject),
    () => {},
  );
}
