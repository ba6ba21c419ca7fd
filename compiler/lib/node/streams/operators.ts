// `map`, `filter` and the like of a readable stream, on any async iterable.

import { AbortController, AbortError, type AbortSignal } from "../../events/abort.ts";
import { checkRange } from "../../system/errors.ts";
import { checkFunction } from "../util/arguments.ts";
import { isIterable } from "./iteration.ts";

export interface OperatorOptions {
  signal?: AbortSignal;
  concurrency?: number;
}

export type Visitor = (chunk: unknown, options: { signal: AbortSignal }) => unknown;
export type Reducer = (total: unknown, chunk: unknown, options: { signal: AbortSignal }) => unknown;

type Chunks = AsyncIterable<unknown>;
type Visit = { chunk: unknown; result: unknown };

function checkSignal(options: OperatorOptions | undefined): void {
  if (options?.signal?.aborted) throw new AbortError(options.signal.reason);
}

/** The chunks in order, each with what the visitor made of it. */
export function visited(chunks: Chunks, visitor: Visitor, options: OperatorOptions | undefined): AsyncIterable<Visit> {
  const concurrency = Math.floor(options?.concurrency ?? 1);
  checkFunction("fn", visitor);
  checkRange("options.concurrency", concurrency, 1, Number.MAX_SAFE_INTEGER);
  return visitAll(chunks, visitor, concurrency, options);
}

/** A task reads ahead and starts visits, so that a result is given as soon as it is there, even if the source is idle. */
async function* visitAll(
  chunks: Chunks,
  visitor: Visitor,
  concurrency: number,
  options: OperatorOptions | undefined,
): AsyncGenerator<Visit, void> {
  const aborter = new AbortController();
  const visits: Promise<Visit | undefined>[] = [];
  let wakeReader: (() => void) | undefined;
  let wakeGiver: (() => void) | undefined;
  let isOver = false;
  const add = (visit: Promise<Visit | undefined>): void => {
    visit.catch(() => {});
    visits.push(visit);
    wakeGiver?.();
  };
  const visit = async (chunk: unknown): Promise<Visit> => {
    checkSignal(options);
    return { chunk, result: await visitor(chunk, { signal: options?.signal ?? aborter.signal }) };
  };
  const readAll = async (): Promise<undefined> => {
    for await (const chunk of chunks) {
      if (!isOver) add(visit(chunk));
      if (!isOver && visits.length >= concurrency) await new Promise<void>((resolve) => (wakeReader = resolve));
      if (isOver) break;
    }
  };
  const reading = readAll();
  const addEnd = (): void => add(reading);
  reading.then(addEnd, addEnd);
  try {
    for (;;) {
      if (visits.length === 0) await new Promise<void>((resolve) => (wakeGiver = resolve));
      const next = await visits[0];
      checkSignal(options);
      if (next === undefined) return;
      yield next;
      visits.shift();
      wakeReader?.();
    }
  } finally {
    isOver = true;
    aborter.abort();
    wakeReader?.();
  }
}

export async function* results(visits: AsyncIterable<Visit>, flattens: boolean): AsyncGenerator<unknown, void> {
  for await (const { result } of visits) {
    if (flattens && isIterable(result)) yield* result;
    else yield result;
  }
}

export async function* accepted(visits: AsyncIterable<Visit>): AsyncGenerator<unknown, void> {
  for await (const { chunk, result } of visits) if (result) yield chunk;
}

/** The first visit whose result has the wanted truth. With undefined, there is none. */
export async function first(visits: AsyncIterable<Visit>, wanted: boolean | undefined): Promise<Visit | undefined> {
  for await (const visit of visits) if (!!visit.result === wanted) return visit;
  return undefined;
}

export function countOf(given: number): number {
  const count = Math.ceil(Number(given) || 0);
  if (count !== Infinity) checkRange("number", count, 0, Number.MAX_SAFE_INTEGER);
  return count;
}

export async function* slice(
  chunks: Chunks,
  start: number,
  end: number,
  options: OperatorOptions | undefined,
): AsyncGenerator<unknown, void> {
  let index = 0;
  for await (const chunk of chunks) {
    checkSignal(options);
    if (index >= start && index < end) yield chunk;
    if (++index >= end) return;
  }
}

export async function toArray(chunks: Chunks, options: OperatorOptions | undefined): Promise<unknown[]> {
  const all: unknown[] = [];
  for await (const chunk of chunks) {
    checkSignal(options);
    all.push(chunk);
  }
  return all;
}

/** `rest` is the initial value, if there is one, and the options. */
export async function reduce(chunks: Chunks, reducer: Reducer, rest: unknown[]): Promise<unknown> {
  checkFunction("reducer", reducer);
  const options = rest.at(1) as OperatorOptions | undefined;
  const signal = options?.signal ?? new AbortController().signal;
  let hasTotal = rest.length > 0;
  let total = rest.at(0);
  for await (const chunk of chunks) {
    checkSignal(options);
    total = hasTotal ? await reducer(total, chunk, { signal }) : chunk;
    hasTotal = true;
  }
  if (!hasTotal) throw new TypeError("Reduce of an empty stream requires an initial value");
  return total;
}
