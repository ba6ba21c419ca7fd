// Going on after an uncaught exception or an unhandled rejection, for `process.on` and the test runner.

import { mendLoop } from "../events/loop.ts";
import { ts_throw_location } from "./native.ts";
import { reportUncaught, runToEnd, setRecovery } from "./program.ts";
import { type Settlement, setRejectionHandler } from "./settlement.ts";

const HANDLER_FAILED = 7;

/** Returns whether it took the failure. A rejection comes with its promise. */
type Handler = (thrown: unknown, promise: Settlement | undefined) => boolean;

const handlers: Handler[] = [];

export function onUncaught(handler: Handler): void {
  if (!handlers.includes(handler)) handlers.push(handler);
  setRecovery(recover);
  setRejectionHandler((promise) => offer(promise.reason, promise));
}

function offer(thrown: unknown, promise: Settlement | undefined): boolean {
  try {
    return handlers.map((handler) => handler(thrown, promise)).includes(true);
  } catch (failure) {
    return reportUncaught(failure, ts_throw_location(), HANDLER_FAILED);
  }
}

function recover(first: unknown): never {
  let thrown = first;
  let location = ts_throw_location();
  while (offer(thrown, undefined)) {
    try {
      mendLoop();
      runToEnd();
    } catch (next) {
      thrown = next;
      location = ts_throw_location();
    }
  }
  return reportUncaught(thrown, location);
}
