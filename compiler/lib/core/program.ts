// A program's life, from its first statement to its exit status. Optional parts (microtasks, the event loop, exit
// hooks) are reached through variables that their users set, so a program that has no use for one does not link it.

import { inspect } from "../console/inspect.ts";
import { TRACE_FRAME_SIZE } from "../constants.ts";
import { hasTraces } from "../intrinsics.ts";
import { Error } from "./errors.ts";
import { ts_exit, ts_throw_location, ts_trace_frame, ts_write_stderr } from "./native.ts";
import { FRAME_PREFIX } from "./traces.ts";

const UNSETTLED_TOP_LEVEL_AWAIT = 13;

let drainAfterMain: (() => void) | undefined;
let eventLoop: (() => void) | undefined;
let isMainPending: (() => boolean) | undefined;
let resumesAtEnd: (() => boolean) | undefined;
let recover: ((thrown: unknown) => void) | undefined;
let exitHooks: ((code: number) => void)[] | undefined;
let exitCode: number | undefined;

export function setDrainAfterMain(drain: () => void): void {
  drainAfterMain = drain;
}

/** `run` returns when nothing is left to wait for. It calls `runMicrotasks` after each callback. */
export function setEventLoop(run: () => void): void {
  eventLoop = run;
}

export function setMainPendingTest(isPending: () => boolean): void {
  isMainPending = isPending;
}

/** `announce` is called when nothing is left to wait for, and returns whether that has changed. */
export function setBeforeExit(announce: () => boolean): void {
  resumesAtEnd = announce;
}

/** The handler takes over from an uncaught exception. */
export function setRecovery(handler: (thrown: unknown) => void): void {
  recover = handler;
}

export function onExit(hook: (code: number) => void): void {
  exitHooks ??= [];
  exitHooks.push(hook);
}

export function getExitCode(): number | undefined {
  return exitCode;
}

export function setExitCode(code: number | undefined): void {
  exitCode = code;
}

/** Runs the exit hooks, once even if one of them exits, and ends the process. */
export function exit(code?: number): never {
  if (code !== undefined) exitCode = code;
  const hooks = exitHooks;
  if (hooks !== undefined) {
    exitHooks = undefined;
    for (const hook of hooks) hook(exitCode ?? 0);
  }
  return ts_exit(exitCode ?? 0);
}

/** In pieces, so that the smallest programs need no code for joining strings. */
function writeHeading({ name, message }: Error): void {
  ts_write_stderr(`${name}`);
  if (name !== "" && message !== "") ts_write_stderr(": ");
  ts_write_stderr(`${message}`);
}

function writeFrame(frame: string): void {
  ts_write_stderr(FRAME_PREFIX);
  ts_write_stderr(frame);
}

export function reportUncaught(thrown: unknown, location: string, status = 1): never {
  ts_write_stderr("Uncaught ");
  if (thrown instanceof Error) writeHeading(thrown);
  else if (typeof thrown === "string") ts_write_stderr(thrown);
  else ts_write_stderr(inspect(thrown));
  const trace = hasTraces() && thrown instanceof Error ? (thrown.trace ?? "") : "";
  if (hasTraces() && trace.length > 0)
    for (let index = 0; index < ((trace.length / TRACE_FRAME_SIZE) | 0); index = (index + 1) | 0)
      writeFrame(ts_trace_frame(trace, index));
  else if (location !== "") writeFrame(location);
  ts_write_stderr("\n");
  return exit(status);
}

export function runToEnd(): never {
  if (drainAfterMain !== undefined) drainAfterMain();
  do {
    if (eventLoop !== undefined) eventLoop();
  } while (resumesAtEnd?.());
  if (isMainPending?.()) exitCode ??= UNSETTLED_TOP_LEVEL_AWAIT;
  return exit();
}

export function runProgram(main: () => void): void {
  try {
    main();
    runToEnd();
  } catch (thrown) {
    if (recover !== undefined) recover(thrown);
    reportUncaught(thrown, ts_throw_location());
  }
}
