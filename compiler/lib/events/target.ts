// The web's events. As in Node, targets form no tree, so an event neither captures nor bubbles.

import { nextTick } from "../core/microtasks.ts";
import { type AsString, callFunction } from "../intrinsics.ts";
import { ArgumentError, SystemError } from "../system/errors.ts";
import type { AbortSignal } from "./abort.ts";
import { now } from "./clock.ts";

interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}

export type EventListener = ((event: Event) => unknown) | { handleEvent(event: Event): unknown };

interface ListenerOptions {
  capture?: boolean;
  once?: boolean;
  passive?: boolean;
  signal?: AbortSignal;
}

interface Registration {
  type: string;
  listener: EventListener;
  /** Only tells two registrations of one listener apart. */
  captures: boolean;
  isOnce: boolean;
}

export class Event {
  static readonly NONE = 0;
  static readonly CAPTURING_PHASE = 1;
  static readonly AT_TARGET = 2;
  static readonly BUBBLING_PHASE = 3;

  /** @prototype */
  readonly [Symbol.toStringTag]: string = "Event";
  readonly type: string;
  readonly bubbles: boolean;
  readonly cancelable: boolean;
  readonly composed: boolean;
  readonly timeStamp = now();
  target: EventTarget | null = null;
  currentTarget: EventTarget | null = null;
  defaultPrevented = false;
  cancelBubble = false;
  isTrusted = false;
  /** @internal */
  isStopped = false;

  constructor(type: AsString, init?: EventInit) {
    this.type = type;
    this.bubbles = !!init?.bubbles;
    this.cancelable = !!init?.cancelable;
    this.composed = !!init?.composed;
  }

  get srcElement(): EventTarget | null {
    return this.target;
  }

  get returnValue(): boolean {
    return !this.defaultPrevented;
  }

  get eventPhase(): number {
    return this.currentTarget === null ? Event.NONE : Event.AT_TARGET;
  }

  composedPath(): EventTarget[] {
    return this.currentTarget === null ? [] : [this.currentTarget];
  }

  preventDefault(): void {
    if (this.cancelable) this.defaultPrevented = true;
  }

  stopPropagation(): void {
    this.cancelBubble = true;
  }

  stopImmediatePropagation(): void {
    this.isStopped = true;
  }
}

/** @distinct */
export class CustomEvent<T> extends Event {
  /** @prototype */
  override readonly [Symbol.toStringTag]: string = "CustomEvent";
  readonly detail: T | null;

  constructor(type: AsString, init?: EventInit & { detail?: T }) {
    super(type, init);
    this.detail = init?.detail ?? null;
  }
}

function capturesOf(options: ListenerOptions | boolean | undefined): boolean {
  return typeof options === "boolean" ? options : !!options?.capture;
}

export class EventTarget {
  /** @prototype */
  readonly [Symbol.toStringTag]: string = "EventTarget";
  private registrations: Registration[] = [];

  addEventListener(type: AsString, listener: EventListener | null, options?: ListenerOptions | boolean): void {
    const captures = capturesOf(options);
    const settings = typeof options === "boolean" ? undefined : options;
    const signal = settings?.signal;
    if (!listener || signal?.aborted || this.positionOf(type, listener, captures) >= 0) return;
    this.registrations.push({ type, listener, captures, isOnce: !!settings?.once });
    signal?.addEventListener("abort", () => this.removeEventListener(type, listener, captures));
  }

  removeEventListener(type: AsString, listener: EventListener | null, options?: ListenerOptions | boolean): void {
    const position = this.positionOf(type, listener, capturesOf(options));
    if (position >= 0) this.registrations.splice(position, 1);
  }

  dispatchEvent(event: Event): boolean {
    if (!(event instanceof Event))
      throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "event" argument must be an instance of Event.');
    if (event.currentTarget !== null)
      throw new SystemError("ERR_EVENT_RECURSION", `The event "${event.type}" is already being dispatched`);
    this.deliver(event);
    return !event.defaultPrevented;
  }

  /** @internal */
  listenersOf(type: unknown): EventListener[] {
    return this.registrations.filter((each) => each.type === type).map(({ listener }) => listener);
  }

  /** A listener that throws stops neither the others nor the caller. Its error is uncaught afterwards. */
  protected deliver(event: Event): void {
    event.target = this;
    event.currentTarget = this;
    for (const { type, listener, captures, isOnce } of this.registrations.slice()) {
      if (event.isStopped || type !== event.type || this.positionOf(type, listener, captures) < 0) continue;
      if (isOnce) this.removeEventListener(type, listener, captures);
      try {
        if (typeof listener === "function") callFunction(listener, this, event);
        else listener.handleEvent(event);
      } catch (error) {
        nextTick(() => {
          throw error;
        });
      }
    }
    event.currentTarget = null;
  }

  private positionOf(type: string, listener: EventListener | null, captures: boolean): number {
    let position = this.registrations.length;
    while (--position >= 0) {
      const entry = this.registrations[position];
      if (entry.listener === listener && entry.type === type && entry.captures === captures) break;
    }
    return position;
  }
}
