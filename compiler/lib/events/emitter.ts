// Node's EventEmitter. Old packages copy its methods onto other objects, or inherit them without running the
// constructor, so its state is in ordinary properties, any of which may be absent.

import { nextTick } from "../core/microtasks.ts";
import { ts_write_stderr } from "../core/native.ts";
import { applyFunction, elementAt } from "../intrinsics.ts";
import { ArgumentError, checkRange, SystemError } from "../system/errors.ts";

export type Listener = (...args: never[]) => unknown;
export type EventName = string | symbol;

/** What `once` registers has the listener that it stands for. */
type Entry = Listener & { listener?: Listener };

export interface EmitterOptions {
  captureRejections?: boolean;
}

export const settings = { maxListeners: 10, capturesRejections: false };
/** Undefined until a program asks for `errorMonitor`. */
let monitor: symbol | undefined;

export function makeErrorMonitor(): symbol {
  monitor = Symbol("events.errorMonitor");
  return monitor;
}

/**
 * @statics ../node/events.ts
 * @enumerable
 */
export class EventEmitter {
  /** A list only grows at its end or is replaced, so that an event reaches exactly those who listened at the time. */
  _events: Record<EventName, Entry[] | undefined> | undefined;
  _maxListeners: number | undefined;
  _capturesRejections: boolean | undefined;

  constructor(options?: EmitterOptions) {
    configureEmitter(this, options);
  }

  on(name: EventName, listener: Listener): this {
    register(this, name, listener, false);
    return this;
  }

  addListener(name: EventName, listener: Listener): this {
    register(this, name, listener, false);
    return this;
  }

  prependListener(name: EventName, listener: Listener): this {
    register(this, name, listener, true);
    return this;
  }

  once(name: EventName, listener: Listener): this {
    this.on(name, forOnce(this, name, listener));
    return this;
  }

  prependOnceListener(name: EventName, listener: Listener): this {
    this.prependListener(name, forOnce(this, name, listener));
    return this;
  }

  off(name: EventName, listener: Listener): this {
    unregister(this, name, listener);
    return this;
  }

  removeListener(name: EventName, listener: Listener): this {
    unregister(this, name, listener);
    return this;
  }

  removeAllListeners(name?: EventName): this {
    if (name === undefined) {
      // Those who watch hear of all the others first.
      for (const each of namesOf(this)) if (each !== "removeListener") unregisterAll(this, each);
    }
    unregisterAll(this, name ?? "removeListener");
    return this;
  }

  emit(name: EventName, ...args: unknown[]): boolean {
    if (monitor !== undefined && name === "error") this.emit(monitor, ...args);
    const entries = this._events?.[name];
    if (entries === undefined) {
      if (name === "error") throw unhandled(args[0]);
      return false;
    }
    for (let i = 0, count = entries.length; i < count; i++) {
      const result = applyFunction(elementAt(entries, i), this, args);
      if (this._capturesRejections && result instanceof Promise) catchRejection(this, result, name, args);
    }
    return true;
  }

  listeners(name: EventName): Listener[] {
    return (this._events?.[name] ?? []).map((entry) => entry.listener ?? entry);
  }

  rawListeners(name: EventName): Listener[] {
    return this._events?.[name]?.slice() ?? [];
  }

  listenerCount(name: EventName, listener?: Listener): number {
    const entries = this._events?.[name];
    if (entries === undefined) return 0;
    return listener === undefined ? entries.length : entries.filter((entry) => standsFor(entry, listener)).length;
  }

  eventNames(): EventName[] {
    return namesOf(this);
  }

  setMaxListeners(count: number): this {
    checkListenerLimit("setMaxListeners", count);
    this._maxListeners = count;
    return this;
  }

  getMaxListeners(): number {
    return this._maxListeners ?? settings.maxListeners;
  }

  /** Lets the library's emitters start and stop the work behind an event. */
  protected listenersChanged(_name: EventName): void {}
}

/** Only an instance of a class has the hook. */
interface Hooked {
  listenersChanged?(name: EventName): void;
}

/** What the instance of a constructor function gets in place of the constructor. */
export function adopt(emitter: EventEmitter, options: EmitterOptions | undefined): void {
  // It must not share the listeners of an emitter that serves as its prototype.
  if (!Object.hasOwn(emitter, "_events")) emitter._events = undefined;
  configureEmitter(emitter, options);
}

function configureEmitter(emitter: EventEmitter, options: EmitterOptions | undefined): void {
  if (options?.captureRejections || settings.capturesRejections) emitter._capturesRejections = true;
}

export function checkListenerLimit(name: string, count: number): void {
  if (count !== Infinity) checkRange(name, count, 0, Number.MAX_SAFE_INTEGER);
}

function checkListener(listener: Listener): void {
  if (typeof listener !== "function")
    throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "listener" argument must be of type function');
}

function standsFor(entry: Entry, listener: Listener): boolean {
  return entry === listener || entry.listener === listener;
}

function namesOf({ _events: events }: EventEmitter): EventName[] {
  return events === undefined ? [] : Reflect.ownKeys(events);
}

export function register(emitter: EventEmitter, name: EventName, entry: Entry, isFirst: boolean): void {
  checkListener(entry);
  if (emitter._events?.newListener !== undefined) emitter.emit("newListener", name, entry.listener ?? entry);
  emitter._events ??= {};
  const entries = emitter._events[name];
  if (entries === undefined) emitter._events[name] = [entry];
  else {
    const limit = emitter._maxListeners ?? settings.maxListeners;
    if (entries.length === limit) warnOfLeak(name, limit);
    if (isFirst) emitter._events[name] = [entry, ...entries];
    else entries.push(entry);
  }
  (emitter as unknown as Hooked).listenersChanged?.(name);
}

export function unregister(emitter: EventEmitter, name: EventName, listener: Listener): void {
  checkListener(listener);
  const events = emitter._events;
  const entries = events?.[name];
  if (events === undefined || entries === undefined) return;
  let at = entries.length - 1;
  while (at >= 0 && !standsFor(elementAt(entries, at), listener)) at--;
  if (at < 0) return;
  if (entries.length === 1) delete events[name];
  else events[name] = entries.filter((_, index) => index !== at);
  (emitter as unknown as Hooked).listenersChanged?.(name);
  if (events.removeListener !== undefined)
    emitter.emit("removeListener", name, (listener as Entry).listener ?? listener);
}

function unregisterAll(emitter: EventEmitter, name: EventName): void {
  const events = emitter._events;
  const entries = events?.[name];
  if (events === undefined || entries === undefined) return;
  if (events.removeListener !== undefined) {
    for (let i = entries.length - 1; i >= 0; i--) emitter.removeListener(name, elementAt(entries, i));
    return;
  }
  delete events[name];
  (emitter as unknown as Hooked).listenersChanged?.(name);
}

function forOnce(emitter: EventEmitter, name: EventName, listener: Listener): Entry {
  checkListener(listener);
  let hasRun = false;
  const entry: Entry = (...args: unknown[]): unknown => {
    if (hasRun) return undefined;
    hasRun = true;
    emitter.removeListener(name, entry);
    return applyFunction(listener, emitter, args);
  };
  entry.listener = listener;
  return entry;
}

function warnOfLeak(name: EventName, limit: number): void {
  const kind = typeof name === "string" ? `${name} ` : "";
  const found = `Possible EventEmitter memory leak detected. ${limit + 1} ${kind}listeners added.`;
  ts_write_stderr(`MaxListenersExceededWarning: ${found} Use emitter.setMaxListeners() to increase limit\n`);
}

function unhandled(value: unknown): Error {
  if (value instanceof Error) return value;
  const detail = typeof value === "string" ? ` ('${value}')` : value === undefined ? " (undefined)" : "";
  const error: SystemError & { context?: unknown } = new SystemError(
    "ERR_UNHANDLED_ERROR",
    `Unhandled error.${detail}`,
  );
  error.context = value;
  return error;
}

function catchRejection(emitter: EventEmitter, result: Promise<unknown>, name: EventName, args: unknown[]): void {
  const report = (error: unknown): void => {
    const handler: unknown = Reflect.get(emitter, Symbol.for("nodejs.rejection"));
    if (typeof handler === "function") {
      applyFunction(handler, emitter, [error, name, ...args]);
      return;
    }
    // A listener for "error" that rejects would otherwise be called without end.
    emitter._capturesRejections = false;
    try {
      emitter.emit("error", error);
    } finally {
      emitter._capturesRejections = true;
    }
  };
  result.then(undefined, (error) => nextTick(() => report(error)));
}
