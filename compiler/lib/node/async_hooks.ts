// AsyncLocalStorage. Once a program has made one, each job is wrapped so that it runs with the stores that
// were current when it was scheduled. A program without it has no wrapper, and so no test for one.

import { type Job, setJobWrapper } from "../core/microtasks.ts";
import { applyFunction } from "../intrinsics.ts";

/** A list that is never changed, with at most one link for each storage. */
interface Context {
  readonly storage: object;
  readonly store: unknown;
  readonly rest: Context | undefined;
}

type Callable = (...args: unknown[]) => unknown;

let current: Context | undefined;

function carrying(job: Job): Job {
  const context = current;
  return () => {
    current = context;
    // If it throws, a listener for the uncaught exception still sees its stores.
    job();
    current = undefined;
  };
}

function without(context: Context | undefined, storage: object): Context | undefined {
  if (context === undefined || context.storage === storage) return context?.rest;
  return { storage: context.storage, store: context.store, rest: without(context.rest, storage) };
}

function runIn<F, R>(context: Context | undefined, work: F, receiver: R, args: unknown[]): unknown {
  const outer = current;
  current = context;
  try {
    return applyFunction(work, receiver, args);
  } finally {
    current = outer;
  }
}

export class AsyncLocalStorage<T> {
  private isEnabled = false;

  constructor() {
    setJobWrapper(carrying);
  }

  static bind<F extends Callable>(work: F): Callable {
    return AsyncResource.bind(work);
  }

  static snapshot(): Callable {
    const context = current;
    return (work, ...args) => runIn(context, work, undefined, args);
  }

  getStore(): T | undefined {
    let link = this.isEnabled ? current : undefined;
    while (link !== undefined && link.storage !== this) link = link.rest;
    return link?.store as T | undefined;
  }

  run<F>(store: T, work: F, ...args: unknown[]): unknown {
    return runIn(this.holding(store), work, null, args);
  }

  exit<F>(work: F, ...args: unknown[]): unknown {
    return runIn(without(current, this), work, null, args);
  }

  enterWith(store: T): void {
    current = this.holding(store);
  }

  disable(): void {
    this.isEnabled = false;
  }

  private holding(store: T): Context {
    this.isEnabled = true;
    return { storage: this, store, rest: without(current, this) };
  }
}

export class AsyncResource {
  private readonly context = current;

  static bind<F extends Callable>(work: F, _type?: string, receiver?: unknown): Callable {
    return new AsyncResource().bind(work, receiver);
  }

  runInAsyncScope<F>(work: F, receiver?: unknown, ...args: unknown[]): unknown {
    return runIn(this.context, work, receiver, args);
  }

  bind<F extends Callable>(work: F, receiver?: unknown): Callable {
    const { context } = this;
    return function (this: unknown, ...args: unknown[]): unknown {
      return runIn(context, work, receiver ?? this, args);
    };
  }

  /** There are no hooks to tell. */
  emitDestroy(): this {
    return this;
  }
}
