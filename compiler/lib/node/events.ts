import { queueMicrotask } from "../core/microtasks.ts";
import { AbortError, type AbortSignal } from "../events/abort.ts";
import {
  adopt,
  checkListenerLimit,
  type EmitterOptions,
  EventEmitter,
  type EventName,
  type Listener,
  makeErrorMonitor,
  settings,
} from "../events/emitter.ts";
import { EventTarget } from "../events/target.ts";

// The default import is the class too.
export { EventEmitter, EventEmitter as prototype };

interface Target {
  addEventListener(name: EventName, listener: Listener): void;
  removeEventListener(name: EventName, listener: Listener): void;
}

type Source = EventEmitter | Target;

interface IterationOptions {
  signal?: AbortSignal;
  close?: string[];
  highWaterMark?: number;
  lowWaterMark?: number;
}

export const errorMonitor: symbol = makeErrorMonitor();
export const captureRejectionSymbol: symbol = Symbol.for("nodejs.rejection");
export const usingDomains = false;

export function construct(options?: EmitterOptions): EventEmitter {
  return new EventEmitter(options);
}

/** What a constructor function calls on its instance. */
export function call(this: EventEmitter, options?: EmitterOptions): void {
  adopt(this, options);
}

export function get$defaultMaxListeners(): number {
  return settings.maxListeners;
}

export function set$defaultMaxListeners(count: number): void {
  checkListenerLimit("defaultMaxListeners", count);
  settings.maxListeners = count;
}

export function get$captureRejections(): boolean {
  return settings.capturesRejections;
}

export function set$captureRejections(on: boolean): void {
  settings.capturesRejections = on;
}

function isEmitter(source: Source): source is EventEmitter {
  return typeof (source as EventEmitter).on === "function";
}

/** An EventTarget has no limit. */
export function setMaxListeners(count: number = settings.maxListeners, ...sources: Source[]): void {
  checkListenerLimit("setMaxListeners", count);
  if (sources.length === 0) settings.maxListeners = count;
  for (const source of sources) if (isEmitter(source)) source.setMaxListeners(count);
}

export function getMaxListeners(source: Source): number {
  return isEmitter(source) ? source.getMaxListeners() : settings.maxListeners;
}

export function getEventListeners(source: EventEmitter | EventTarget, name: EventName): unknown[] {
  return source instanceof EventTarget ? source.listenersOf(name) : source.listeners(name);
}

export function addAbortListener(signal: AbortSignal, listener: () => void): Disposable {
  if (signal.aborted) queueMicrotask(listener);
  else signal.addEventListener("abort", listener, { once: true });
  return { [Symbol.dispose]: () => signal.removeEventListener("abort", listener) };
}

export function listenerCount(emitter: EventEmitter, name: EventName): number {
  return emitter.listenerCount(name);
}

/** Returns the function that stops listening. */
function listen(source: Source, name: EventName, listener: Listener): () => void {
  if (isEmitter(source)) {
    source.on(name, listener);
    return () => source.removeListener(name, listener);
  }
  source.addEventListener(name, listener);
  return () => source.removeEventListener(name, listener);
}

/** Hears an event, and the error or abort that ends the wait for it. Returns the functions that stop listening. */
function watch(
  source: Source,
  name: EventName,
  signal: AbortSignal | undefined,
  hear: (...args: unknown[]) => void,
  fail: (error: unknown) => void,
): (() => void)[] {
  if (signal?.aborted) throw new AbortError(signal.reason);
  const stops = [listen(source, name, hear)];
  if (name !== "error" && isEmitter(source)) stops.push(listen(source, "error", fail));
  if (signal !== undefined)
    stops.push(listen(signal as unknown as Target, "abort", () => fail(new AbortError(signal.reason))));
  return stops;
}

export function once(source: Source, name: EventName, options?: { signal?: AbortSignal }): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    const succeed = (...args: unknown[]): void => {
      for (const stop of stops) stop();
      resolve(args);
    };
    const fail = (error: unknown): void => {
      for (const stop of stops) stop();
      reject(error);
    };
    const stops = watch(source, name, options?.signal, succeed, fail);
  });
}

type Step = IteratorResult<unknown[], undefined>;

export function on(source: Source, name: EventName, options: IterationOptions = {}): AsyncIterableIterator<unknown[]> {
  const { highWaterMark = Infinity, lowWaterMark = 1 } = options;
  const pausable = source as unknown as { pause(): void; resume(): void };
  const unread: unknown[][] = [];
  const waiting: { resolve(step: Step): void; reject(error: unknown): void }[] = [];
  const failures: unknown[] = [];
  let isPaused = false;
  let isOver = false;

  const finish = (): Promise<Step> => {
    isOver = true;
    for (const stop of stops.splice(0)) stop();
    for (const { resolve } of waiting.splice(0)) resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  };
  const fail = (error: unknown): void => {
    if (waiting.length === 0) failures.push(error);
    waiting.shift()?.reject(error);
    finish();
  };
  const hear = (...value: unknown[]): void => {
    const reader = waiting.shift();
    if (reader !== undefined) reader.resolve({ value, done: false });
    else if (unread.push(value) > highWaterMark && !isPaused) {
      isPaused = true;
      pausable.pause();
    }
  };
  const stops = watch(source, name, options.signal, hear, fail);
  for (const closing of options.close ?? []) stops.push(listen(source, closing, finish));

  return {
    next(): Promise<Step> {
      const value = unread.shift();
      if (isPaused && unread.length < lowWaterMark) {
        isPaused = false;
        pausable.resume();
      }
      if (value !== undefined) return Promise.resolve({ value, done: false });
      if (failures.length > 0) return Promise.reject(failures.pop());
      return isOver ? finish() : new Promise((resolve, reject) => waiting.push({ resolve, reject }));
    },
    return: finish,
    throw(error: unknown): Promise<Step> {
      fail(error);
      return finish();
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
