// A flow is the set of values that can reach a place in the program.

import type { Constant } from "../../ir/ir.ts";
import { MAX_LENGTH } from "../../lib/constants.ts";
import type { HeapObject } from "./heap.ts";

export const UNDEFINED = 1;
export const NULL = 2;
export const FALSE = 4;
export const TRUE = 8;
/** Numbers from `low` to `high`: integers and +0, unless the next two flags widen that. */
export const RANGE = 16;
export const FRACTION = 32;
export const NEGATIVE_ZERO = 64;
export const NAN = 128;
export const ANY_STRING = 256;
/** A cell that belongs to C. */
export const HANDLE = 512;
/** A tagged value whose content is not followed. */
export const BOXED = 1024;
/** Only in the elements of an array. */
export const HOLE = 2048;
export const BIGINT = 8192;

export const NULLISH = UNDEFINED | NULL;
export const BOOLEAN = FALSE | TRUE;
export const NUMBER = RANGE | FRACTION | NEGATIVE_ZERO | NAN;
/** Selectors for `only` and `without`, beside the flags above. */
export const STRING = ANY_STRING;
export const OBJECT = 4096;

export class Flow {
  readonly kinds: number;
  readonly low: number;
  readonly high: number;
  /** The possible literals, sorted, unless ANY_STRING is set. Each is one static cell at run time. */
  readonly strings: readonly string[];
  /** Sorted by id. In a stored flow, either all or none of them are representatives. */
  readonly objects: readonly HeapObject[];

  constructor(kinds: number, low: number, high: number, strings: readonly string[], objects: readonly HeapObject[]) {
    this.kinds = kinds;
    this.low = low;
    this.high = high;
    this.strings = strings;
    this.objects = objects;
  }
}

const NONE: readonly never[] = [];
const MAX_LITERALS = 48;

/**
 * The bound of a counter: a number that started below COUNTER_START and has only moved by steps of at most
 * COUNTER_STEP. Leaving the exact integers would take it some 10^13 steps, so it can live in a machine integer.
 * The bound is not an integer so that no ordinary range can be mistaken for it.
 */
export const COUNTER = 2 ** 50 + 0.5;
export const COUNTER_START = 2 ** 46;
export const COUNTER_STEP = 256;

export function makeFlow(
  kinds: number,
  low: number,
  high: number,
  strings: readonly string[],
  objects: readonly HeapObject[],
): Flow {
  if (kinds & RANGE && low <= high) return new Flow(kinds, low + 0, high + 0, strings, objects);
  return new Flow(kinds & ~(RANGE | FRACTION | NEGATIVE_ZERO), Infinity, -Infinity, strings, objects);
}

/** A flow with some of its parts replaced. */
export function changed(flow: Flow, parts: Partial<Flow>): Flow {
  const { kinds, low, high, strings, objects } = { ...flow, ...parts };
  return makeFlow(kinds, low, high, strings, objects);
}

export function ofKinds(kinds: number): Flow {
  return makeFlow(kinds, -Infinity, Infinity, NONE, NONE);
}

export function ofRange(low: number, high: number, flags = 0): Flow {
  return makeFlow(RANGE | flags, low, high, NONE, NONE);
}

export function ofObjects(objects: readonly HeapObject[]): Flow {
  return makeFlow(0, 0, 0, NONE, objects);
}

export const EMPTY = ofKinds(0);
export const VOID = ofKinds(UNDEFINED);
export const ANY_BOOLEAN = ofKinds(BOOLEAN);
export const ANY_NUMBER = ofKinds(NUMBER);
export const ANY_TEXT = ofKinds(ANY_STRING);
export const ANY_BIGINT = ofKinds(BIGINT);
export const INT32 = ofRange(-(2 ** 31), 2 ** 31 - 1);
/** The runtime refuses longer strings and arrays. */
export const LENGTH = ofRange(0, MAX_LENGTH);

export function ofConstant(value: Constant): Flow {
  if (typeof value === "string") return makeFlow(0, 0, 0, [value], NONE);
  if (typeof value === "boolean") return ofKinds(value ? TRUE : FALSE);
  if (typeof value !== "number") return ofKinds(value === null ? NULL : UNDEFINED);
  if (Number.isNaN(value)) return ofKinds(NAN);
  if (Object.is(value, -0)) return ofRange(0, 0, NEGATIVE_ZERO);
  return ofRange(value, value, Math.floor(value) === value ? 0 : FRACTION);
}

export function isEmpty(flow: Flow): boolean {
  return flow.kinds === 0 && flow.strings.length === 0 && !hasObjects(flow);
}

const hasObjects = ({ objects }: Flow): boolean => objects.length > 0;

/** Whether a stored flow has given up listing its objects, and names their families. */
export const isWide = ({ objects }: Flow): boolean => objects.length > 0 && objects[0].isRepresentative;

/** The flow's flags, with STRING and OBJECT set for its literals and objects. */
export function sortsOf(flow: Flow): number {
  return flow.kinds | (flow.strings.length > 0 ? STRING : 0) | (hasObjects(flow) ? OBJECT : 0);
}

export function may(flow: Flow, sorts: number): boolean {
  return (sortsOf(flow) & sorts) !== 0;
}

export function isOnly(flow: Flow, sorts: number): boolean {
  return (sortsOf(flow) & ~sorts) === 0;
}

export function only(flow: Flow, sorts: number): Flow {
  if (isOnly(flow, sorts)) return flow;
  const strings = sorts & STRING ? flow.strings : NONE;
  return makeFlow(flow.kinds & sorts, flow.low, flow.high, strings, sorts & OBJECT ? flow.objects : NONE);
}

export function without(flow: Flow, sorts: number): Flow {
  return only(flow, ~sorts);
}

export function keepObjects(flow: Flow, keep: (object: HeapObject) => boolean): Flow {
  const { kinds, low, high, strings, objects } = flow;
  const kept = objects.filter(keep);
  return kept.length === objects.length ? flow : makeFlow(kinds, low, high, strings, kept);
}

const SINGLETONS = new Map<number, Constant>([
  [UNDEFINED, undefined],
  [NULL, null],
  [FALSE, false],
  [TRUE, true],
  [NAN, Number.NaN],
]);

/** The flow's value, if it has just one and that is a primitive. */
export function constantOf(flow: Flow): { value: Constant } | undefined {
  if (hasObjects(flow)) return undefined;
  if (flow.strings.length > 0)
    return flow.kinds === 0 && flow.strings.length === 1 ? { value: flow.strings[0] } : undefined;
  if (SINGLETONS.has(flow.kinds)) return { value: SINGLETONS.get(flow.kinds) };
  return (flow.kinds & ~FRACTION) === RANGE && flow.low === flow.high ? { value: flow.low } : undefined;
}

/** Merges sorted lists. Returns `a` itself when `b` adds nothing. */
function union<T>(a: readonly T[], b: readonly T[], isBefore: (x: T, y: T) => boolean): readonly T[] {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  let merged: T[] | undefined;
  let at = 0;
  for (const item of b) {
    for (; at < a.length && isBefore(a[at], item); at++) merged?.push(a[at]);
    if (a[at] === item) at++;
    else merged ??= a.slice(0, at);
    merged?.push(item);
  }
  if (!merged) return a;
  for (; at < a.length; at++) merged.push(a[at]);
  return merged.length === b.length ? b : merged;
}

const byText = (x: string, y: string): boolean => x < y;
const byId = (x: HeapObject, y: HeapObject): boolean => x.id < y.id;

/** The larger of two upper bounds. A counter's bound cannot stand for numbers that are already huge. */
export function upperBound(a: number, b: number): number {
  const [smaller, larger] = a < b ? [a, b] : [b, a];
  return larger === COUNTER && smaller > COUNTER_START && smaller !== COUNTER ? Math.ceil(COUNTER) : larger;
}

/** Returns `a` itself when `b` adds nothing. */
export function join(a: Flow, b: Flow): Flow {
  if (a === b || b === EMPTY) return a;
  let kinds = a.kinds | b.kinds;
  let strings = kinds & ANY_STRING ? NONE : union(a.strings, b.strings, byText);
  if (strings.length > MAX_LITERALS) [kinds, strings] = [kinds | ANY_STRING, NONE];
  const objects = union(a.objects, b.objects, byId);
  const low = -upperBound(-a.low, -b.low);
  const high = upperBound(a.high, b.high);
  const isLike = (flow: Flow): boolean =>
    kinds === flow.kinds &&
    low === flow.low &&
    high === flow.high &&
    objects === flow.objects &&
    (strings === flow.strings || (kinds & ANY_STRING) !== 0);
  return isLike(a) ? a : isLike(b) ? b : makeFlow(kinds, low, high, strings, objects);
}

export function joinAll(flows: readonly Flow[]): Flow {
  // Halving keeps the merging of many object lists from going quadratic.
  const joinSpan = (start: number, end: number): Flow => {
    if (end - start === 1) return flows[start];
    const middle = (start + end) >> 1;
    return join(joinSpan(start, middle), joinSpan(middle, end));
  };
  return flows.length === 0 ? EMPTY : joinSpan(0, flows.length);
}

export function describeFlow(flow: Flow): string {
  const names = Object.entries({
    UNDEFINED,
    NULL,
    FALSE,
    TRUE,
    FRACTION,
    NEGATIVE_ZERO,
    NAN,
    STRING,
    BIGINT,
    HANDLE,
    BOXED,
    HOLE,
  });
  const parts = [
    ...(flow.kinds & RANGE ? [`${flow.low}..${flow.high}`] : []),
    ...names.filter(([, kind]) => flow.kinds & kind).map(([name]) => name.toLowerCase()),
    ...flow.strings.map((text) => JSON.stringify(text.slice(0, 20))),
    ...flow.objects.map(({ isRepresentative, name, id }) => `${isRepresentative ? "any " : ""}${name}#${id}`),
  ];
  return parts.length > 12 ? `${parts.slice(0, 12).join("|")}|(${parts.length - 12} more)` : parts.join("|") || "never";
}
