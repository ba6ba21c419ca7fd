// The global `performance`.

import type { AsString } from "../intrinsics.ts";
import { DOMException } from "./abort.ts";
import { now } from "./clock.ts";

export { now, timeOrigin as get$timeOrigin } from "./clock.ts";

type Moment = string | number;

class PerformanceEntry {
  /** @enumerable */
  readonly name: string;
  /** @enumerable */
  readonly entryType: string;
  /** @enumerable */
  readonly startTime: number;
  /** @enumerable */
  readonly duration: number;
  /** @enumerable */
  readonly detail: unknown;

  constructor(name: string, entryType: string, startTime: number, duration: number, detail: unknown) {
    this.name = name;
    this.entryType = entryType;
    this.startTime = startTime;
    this.duration = duration;
    this.detail = detail ?? null;
    entries.push(this);
  }
}

let entries: PerformanceEntry[] = [];

function timeOf(moment: Moment): number {
  if (typeof moment === "number") return moment;
  const found = entries.findLast(({ name, entryType }) => name === moment && entryType === "mark");
  if (found === undefined) throw new DOMException(`The "${moment}" performance mark has not been set`, "SyntaxError");
  return found.startTime;
}

export function mark(name: AsString, options?: { startTime?: number; detail?: unknown }): PerformanceEntry {
  return new PerformanceEntry(name, "mark", options?.startTime ?? now(), 0, options?.detail);
}

interface Span {
  start?: Moment;
  end?: Moment;
  duration?: number;
  detail?: unknown;
}

export function measure(name: AsString, second?: string | Span, endMark?: string): PerformanceEntry {
  const span: Span = typeof second === "object" ? second : { start: second };
  const { start, end = endMark, duration, detail } = span;
  const hasLength = duration !== undefined;
  const to = end !== undefined ? timeOf(end) : hasLength && start !== undefined ? timeOf(start) + duration : now();
  const from = start !== undefined ? timeOf(start) : hasLength ? to - duration : 0;
  return new PerformanceEntry(name, "measure", from, to - from, detail);
}

export function getEntries(): PerformanceEntry[] {
  return entries.toSorted((a, b) => a.startTime - b.startTime);
}

export function getEntriesByType(type: string): PerformanceEntry[] {
  return getEntries().filter(({ entryType }) => entryType === type);
}

export function getEntriesByName(name: string, type?: string): PerformanceEntry[] {
  return (type === undefined ? getEntries() : getEntriesByType(type)).filter((entry) => entry.name === name);
}

function clear(type: string, name: string | undefined): void {
  entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
}

export function clearMarks(name?: string): void {
  clear("mark", name);
}

export function clearMeasures(name?: string): void {
  clear("measure", name);
}
