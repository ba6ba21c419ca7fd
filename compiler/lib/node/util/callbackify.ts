import { nextTick } from "../../core/microtasks.ts";
import { applyFunction, callFunction, putOwn } from "../../intrinsics.ts";
import { checkFunction } from "./arguments.ts";

function asFailure<T>(reason: T): unknown {
  if (reason) return reason;
  return Object.assign(new Error("Promise was rejected with falsy value"), {
    code: "ERR_FALSY_VALUE_REJECTION",
    reason,
  });
}

export function callbackify<F extends (...args: unknown[]) => Promise<unknown>>(
  original: F,
): (...args: unknown[]) => void {
  checkFunction("original", original);
  const callbackified = function (this: unknown, ...args: unknown[]): void {
    const callback = args.pop();
    checkFunction("last", callback);
    (applyFunction(original, this, args) as Promise<unknown>).then(
      (value) => nextTick(() => callFunction(callback, this, null, value)),
      (reason) => nextTick(() => callFunction(callback, this, asFailure(reason))),
    );
  };
  putOwn(callbackified, "name", `${original.name}Callbackified`);
  putOwn(callbackified, "length", original.length + 1);
  return callbackified;
}
