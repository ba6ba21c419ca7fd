// `pipe` and `unpipe` of a readable stream. The source pauses while any of its targets is full.

import { nextTick } from "../../core/microtasks.ts";
import { type Destroyable, fail } from "./lifecycle.ts";
import type { Readable } from "./readable.ts";
import type { AnyStream } from "./status.ts";
import { listenFirst, type PipeOptions } from "./stream.ts";

/** Lets only one of several pipes between the same two streams answer an "unpipe" event. */
interface Unpiping {
  hasUnpiped: boolean;
}

export function pipe(source: Readable, target: AnyStream, options: PipeOptions | undefined): void {
  const state = source._readableState;
  let isConnected = true;
  let awaitsDrain = false;

  const detach = (): void => void source.unpipe(target);
  const onEnd = options?.end === false || target._isStdio ? detach : (): void => void target.end?.();
  const onDrain = (): void => {
    state.blockers = state.blockers?.filter((other) => other !== target);
    if (!state.blockers?.length && source.listenerCount("data") > 0) source.resume();
  };
  const block = (): void => {
    if (isConnected) {
      state.blockers ??= [];
      if (state.pipes.includes(target) && !state.blockers.includes(target)) state.blockers.push(target);
      source.pause();
    }
    if (!awaitsDrain) target.on("drain", onDrain);
    awaitsDrain = true;
  };
  const onData = (chunk: unknown): void => {
    if (target.write?.(chunk) === false) block();
  };
  const onError = (error: unknown): void => {
    detach();
    target.removeListener("error", onError);
    if (target.listenerCount("error") > 0) return;
    const targetState = target._writableState ?? target._readableState;
    if (targetState && !targetState.errorEmitted) fail(target as Destroyable, error);
    else target.emit("error", error);
  };
  const onUnpipe = (from: Readable, unpiping: Unpiping | undefined): void => {
    if (from !== source || unpiping?.hasUnpiped !== false) return;
    unpiping.hasUnpiped = true;
    isConnected = false;
    target.removeListener("close", detach).removeListener("finish", detach).removeListener("drain", onDrain);
    target.removeListener("error", onError).removeListener("unpipe", onUnpipe);
    source.removeListener("end", onEnd).removeListener("data", onData);
    // The other targets must not wait for a "drain" that nobody hears any more.
    const isWaitedFor = state.pipes.length > 0 || state.blockers !== undefined;
    if (awaitsDrain && isWaitedFor && target._writableState?.needDrain !== false) onDrain();
  };

  state.pipes.push(target);
  if (state.endEmitted) nextTick(onEnd);
  else source.once("end", onEnd);
  target.on("unpipe", onUnpipe);
  source.on("data", onData);
  listenFirst(target, "error", onError);
  target.on("close", detach).on("finish", detach);
  target.emit("pipe", source);
  if (target.writableNeedDrain === true) block();
  else if (!state.flowing) source.resume();
}

export function unpipe(source: Readable, target: AnyStream | undefined): void {
  const { pipes } = source._readableState;
  const at = target ? pipes.indexOf(target) : 0;
  if (at < 0 || pipes.length === 0) return;
  const removed = pipes.splice(at, target ? 1 : pipes.length);
  if (pipes.length === 0) source.pause();
  for (const each of removed) each.emit("unpipe", source, { hasUnpiped: false });
}
