// Telling apart, at run time, the values that a flow allows.
import { memoize } from "../memoize.ts";
import {
  BOOLEAN,
  BOXED,
  FALSE,
  type Flow,
  HANDLE,
  isEmpty,
  keepObjects,
  may,
  NULL,
  NULLISH,
  NUMBER,
  OBJECT,
  ofKinds,
  only,
  STRING,
  sortsOf,
  TRUE,
  UNDEFINED,
  without,
} from "../passes/flow/flow.ts";
import { flowOfReceivers, type Receiver, receiversOf } from "../passes/flow/properties.ts";
import { allOf, anyOf, ifElse, indent, not, type Step } from "./step.ts";
import { cString } from "./symbols.ts";
import type { Unit } from "./unit.ts";
import { convert, type Value } from "./values.ts";

const CELLS = STRING | HANDLE | OBJECT;
const STRING_TYPE = 2;
const HANDLE_TYPES = [1, 3, 4];
const MAX_CHAINED_CASES = 3;

function typesOf(unit: Unit, flow: Flow): number[] {
  const types = flow.objects.map((object) => unit.layouts.of(object).type);
  return [
    ...new Set([...(may(flow, STRING) ? [STRING_TYPE] : []), ...(may(flow, HANDLE) ? HANDLE_TYPES : []), ...types]),
  ];
}

/** The fewest ranges that hold every wanted type and no other that can occur. */
function rangesOf(wanted: number[], others: number[]): [number, number][] {
  const isWanted = new Set(wanted);
  const ranges: [number, number][] = [];
  let isOpen = false;
  for (const type of [...wanted, ...others].sort((a, b) => a - b)) {
    if (isWanted.has(type) && isOpen) ranges[ranges.length - 1][1] = type;
    else if (isWanted.has(type)) ranges.push([type, type]);
    isOpen = isWanted.has(type);
  }
  return ranges;
}

function hasType(cell: string, wanted: number[], others: number[]): string {
  const [direct, inverse] = [rangesOf(wanted, others), rangesOf(others, wanted)];
  const inRange = ([low, high]: [number, number]): string =>
    low === high ? `(TS_TYPE_OF(${cell}) == ${low})` : `TS_TYPE_BETWEEN(${cell}, ${low}, ${high})`;
  return inverse.length < direct.length ? not(anyOf(...inverse.map(inRange))) : anyOf(...direct.map(inRange));
}

export function cellOf(unit: Unit, value: Value): string {
  return convert(unit, { ...value, flow: only(value.flow, CELLS) }, "ref");
}

function describeSide(unit: Unit, value: Value, side: Flow, rest: Flow): string[] {
  const { code, rep } = value;
  const equals = (kind: number): string =>
    may(side, kind) ? `(${code} == ${convert(unit, { ...value, flow: ofKinds(kind) }, rep)})` : "0";
  const isNullish =
    (side.kinds & NULLISH) === NULLISH
      ? [rep === "ref" ? `TS_IS_NULLISH(${code})` : `TS_IS_NULLISH_VALUE(${code})`]
      : [equals(UNDEFINED), equals(NULL)];
  let isCell = rep === "ref" ? `TS_IS_CELL(${code})` : `ts_is_cell(${code})`;
  if (!may(value.flow, ~CELLS)) isCell = "1";
  else if (rep === "value" && !may(value.flow, NULLISH | BOOLEAN)) isCell = `ts_is_ref(${code})`;
  const cells = may(side, CELLS)
    ? allOf(isCell, hasType(cellOf(unit, value), typesOf(unit, side), typesOf(unit, rest)))
    : "0";
  return [...isNullish, equals(FALSE), equals(TRUE), may(side, NUMBER) ? `ts_is_number(${code})` : "0", cells].filter(
    (part) => part !== "0",
  );
}

/** Whether a value is in `wanted`, a part of its flow that splits neither its numbers nor its strings. */
export function isAmong(unit: Unit, value: Value, wanted: Flow): string {
  const objects = new Set(wanted.objects);
  const sorts = sortsOf(wanted) & ~OBJECT;
  const rest = keepObjects(
    without(value.flow, sorts | BOXED | (sorts & NUMBER ? NUMBER : 0)),
    (object) => !objects.has(object),
  );
  if (isEmpty(wanted) || isEmpty(rest)) return isEmpty(wanted) ? "0" : "1";
  const [direct, inverse] = [
    anyOf(...describeSide(unit, value, wanted, rest)),
    anyOf(...describeSide(unit, value, rest, wanted)),
  ];
  return inverse.length < direct.length ? not(inverse) : direct;
}

interface Case {
  flow: Flow;
  statements: string;
}

function switchOnType(unit: Unit, value: Value, cases: Case[]): string {
  const arms = cases
    .map(({ flow, statements }) => ({ types: typesOf(unit, flow), statements }))
    .sort((a, b) => a.types.length - b.types.length);
  const arm = ({ types, statements }: (typeof arms)[number], position: number): string => {
    const labels = position === arms.length - 1 ? "default:" : types.map((type) => `case ${type}:`).join(" ");
    return `${labels}\n${indent(`${statements}\nbreak;`.trimStart())}`;
  };
  return `switch (TS_TYPE_OF(${cellOf(unit, value)})) {\n${arms.map(arm).join("\n")}\n}`;
}

function choose(unit: Unit, value: Value, cases: Case[]): string {
  if (cases.length < 2) return cases[0]?.statements ?? "";
  const uncelled = cases.find(({ flow }) => may(flow, ~CELLS));
  if (!uncelled && cases.length > MAX_CHAINED_CASES) return switchOnType(unit, value, cases);
  const first = uncelled ?? cases[0];
  const rest = cases.filter((other) => other !== first);
  const remaining = flowOfReceivers(
    value.flow,
    rest.flatMap(({ flow }) => receiversOf(flow)),
  );
  return ifElse(isAmong(unit, value, first.flow), first.statements, choose(unit, { ...value, flow: remaining }, rest));
}

/**
 * Runs the code that `handle` gives for the value's receiver, which must not be undefined or null. `handle` sees one
 * object of each type, so its code may depend on the layout but not on the object.
 */
export function dispatch(
  { unit }: Step,
  value: Value,
  handle: (receiver: Receiver, narrowed: Value) => string,
): string {
  const byType = new Map<unknown, Receiver[]>();
  for (const receiver of receiversOf(value.flow)) {
    memoize(byType, typeof receiver === "number" ? receiver : unit.layouts.of(receiver), (): Receiver[] => []).push(
      receiver,
    );
  }
  const byCode = new Map<string, Receiver[]>();
  for (const receivers of byType.values()) {
    const statements = handle(receivers[0], { ...value, flow: flowOfReceivers(value.flow, receivers) });
    const group = memoize(byCode, statements, (): Receiver[] => []);
    for (const receiver of receivers) group.push(receiver);
  }
  const cases = [...byCode].map(([statements, receivers]) => ({
    statements,
    flow: flowOfReceivers(value.flow, receivers),
  }));
  return choose(unit, { ...value, flow: without(value.flow, NULLISH) }, cases);
}

/** Throws as JavaScript does when a property of undefined or null is used. */
export function requirePresent(step: Step, value: Value, property: string): string {
  if (!may(value.flow, NULLISH)) return "";
  const absent = only(value.flow, NULLISH);
  const name = step.instruction.site.source.isLibrary ? "0" : cString(property.replace(/^\u{10ffff}|@[\d.]+$/gu, ""));
  const failure = `ts_fail_access(${step.as({ ...value, flow: absent }, "ref")}, ${name}, ${step.site});`;
  return step.effect(ifElse(isAmong(step.unit, value, absent), failure));
}
