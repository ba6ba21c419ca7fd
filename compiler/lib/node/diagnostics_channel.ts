// Named channels on which packages report what they do. The library itself publishes nothing.
import { nextTick } from "./process.ts";

type Name = string | symbol;
type Subscriber = (message: unknown, name: Name) => void;
type Traced = (...args: unknown[]) => unknown;

interface Trace {
  error?: unknown;
  result?: unknown;
}

export class Channel {
  /** @enumerable */
  readonly name: Name;
  private subscribers: Subscriber[] = [];

  constructor(name: Name) {
    this.name = name;
  }

  get hasSubscribers(): boolean {
    return this.subscribers.length > 0;
  }

  subscribe(subscriber: Subscriber): void {
    this.subscribers = [...this.subscribers, subscriber];
  }

  unsubscribe(subscriber: Subscriber): boolean {
    const position = this.subscribers.indexOf(subscriber);
    if (position >= 0) this.subscribers = this.subscribers.toSpliced(position, 1);
    return position >= 0;
  }

  /** A subscriber's error is uncaught, and never the publisher's. */
  publish(message: unknown): void {
    for (const subscriber of this.subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        nextTick(() => {
          throw error;
        });
      }
    }
  }

  runStores(message: unknown, action: Traced, receiver?: unknown, ...args: unknown[]): unknown {
    this.publish(message);
    return action.apply(receiver, args);
  }
}

const channels = new Map<Name, Channel>();

export function channel(name: Name): Channel {
  const found = channels.get(name) ?? new Channel(name);
  channels.set(name, found);
  return found;
}

export function hasSubscribers(name: Name): boolean {
  return channels.get(name)?.hasSubscribers ?? false;
}

export function subscribe(name: Name, subscriber: Subscriber): void {
  channel(name).subscribe(subscriber);
}

export function unsubscribe(name: Name, subscriber: Subscriber): boolean {
  return channel(name).unsubscribe(subscriber);
}

type Stage = "start" | "end" | "asyncStart" | "asyncEnd" | "error";

class TracingChannel {
  readonly start: Channel;
  readonly end: Channel;
  readonly asyncStart: Channel;
  readonly asyncEnd: Channel;
  readonly error: Channel;
  private readonly stages: [Stage, Channel][] = [];

  constructor(name: string) {
    const open = (stage: Stage): Channel => {
      const opened = channel(`tracing:${name}:${stage}`);
      this.stages.push([stage, opened]);
      return opened;
    };
    this.start = open("start");
    this.end = open("end");
    this.asyncStart = open("asyncStart");
    this.asyncEnd = open("asyncEnd");
    this.error = open("error");
  }

  get hasSubscribers(): boolean {
    return this.stages.some(([, each]) => each.hasSubscribers);
  }

  subscribe(subscribers: Partial<Record<Stage, Subscriber>>): void {
    for (const [stage, each] of this.stages) if (subscribers[stage]) each.subscribe(subscribers[stage]);
  }

  unsubscribe(subscribers: Partial<Record<Stage, Subscriber>>): boolean {
    return (
      this.stages.filter(([stage, each]) => subscribers[stage] && !each.unsubscribe(subscribers[stage])).length === 0
    );
  }

  traceSync(action: Traced, trace: Trace = {}, receiver?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return action.apply(receiver, args);
    return this.around(trace, () => {
      trace.result = action.apply(receiver, args);
      return trace.result;
    });
  }

  tracePromise(action: Traced, trace: Trace = {}, receiver?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return action.apply(receiver, args);
    const finish = (): void => {
      this.asyncStart.publish(trace);
      this.asyncEnd.publish(trace);
    };
    const fulfil = (result: unknown): unknown => {
      trace.result = result;
      finish();
      return result;
    };
    const reject = (error: unknown): unknown => {
      this.fail(trace, error);
      finish();
      return Promise.reject(error);
    };
    return this.around(trace, () => Promise.resolve(action.apply(receiver, args)).then(fulfil, reject));
  }

  private fail(trace: Trace, error: unknown): void {
    trace.error = error;
    this.error.publish(trace);
  }

  private around(trace: Trace, action: () => unknown): unknown {
    this.start.publish(trace);
    try {
      return action();
    } catch (error) {
      this.fail(trace, error);
      throw error;
    } finally {
      this.end.publish(trace);
    }
  }
}

export function tracingChannel(name: string): TracingChannel {
  return new TracingChannel(name);
}
