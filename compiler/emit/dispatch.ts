// Telling apart, at run time, the values that a flow allows.
//
// A flow lists all that a value can be, so a test need only separate the wanted part from the rest of that list. It is
// written for whichever side is shorter, and types that lie together are tested as one range. An operation on several
// types gets an arm for each, and arms with the same code are merged, which often leaves no test at all.
import { displayName } from "../ir/names.ts";
import { TYPE_BIGINT, TYPE_BYTES, TYPE_HANDLE, TYPE_STRING, TYPE_TABLE } from "../lib/constants.ts";
import {
  ALWAYS,
  allOf,
  anyOf,
  call,
  compare,
  endCase,
  ifElse,
  NEVER,
  NOTHING,
  not,
  number,
  run,
  sequence,
  switchOn,
  text,
} from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import { groupBySameCode, weightOf } from "../low/trees.ts";
import { memoize } from "../memoize.ts";
import {
  BIGINT,
  BOOLEAN,
  BOXED,
  FALSE,
  type Flow,
  HANDLE,
  isEmpty,
  isWide,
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
import type { Receiver } from "../passes/flow/receivers.ts";
import { flowOfReceivers, receiversOf } from "../passes/flow/receivers.ts";
import type { Emitter } from "./emitter.ts";
import type { Step } from "./step.ts";
import { convert, type Value } from "./values.ts";

const CELLS = STRING | BIGINT | HANDLE | OBJECT;
const RUNTIME_TYPES: [sort: number, types: number[]][] = [
  [BIGINT, [TYPE_BIGINT]],
  [STRING, [TYPE_STRING]],
  [HANDLE, [TYPE_BYTES, TYPE_TABLE, TYPE_HANDLE]],
];
const MAX_CHAINED_CASES = 3;

/** A family is given by the two ends of its types, between which there are no others. */
function typesOf({ layouts }: Emitter, flow: Flow): number[] {
  const types = layouts.typesIn(flow.objects);
  if (!may(flow, CELLS & ~OBJECT)) return types;
  return [...RUNTIME_TYPES.flatMap(([sort, own]) => (may(flow, sort) ? own : [])), ...types];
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

function hasTypeIn(cell: Expression, [low, high]: [number, number]): Expression {
  return low === high ? compare(call("TS_TYPE_OF", cell), "==", low) : call("TS_TYPE_BETWEEN", cell, low, high);
}

function hasType(cell: Expression, wanted: number[], others: number[]): Expression {
  if (others.length === 0 || wanted.length === 0) return others.length === 0 ? ALWAYS : NEVER;
  const [direct, inverse] = [rangesOf(wanted, others), rangesOf(others, wanted)];
  const inRange = (range: [number, number]): Expression => hasTypeIn(cell, range);
  return inverse.length < direct.length ? not(anyOf(...inverse.map(inRange))) : anyOf(...direct.map(inRange));
}

export function cellOf(value: Value): Expression {
  return convert({ ...value, flow: only(value.flow, CELLS) }, "ref");
}

function isOnSide(emitter: Emitter, value: Value, side: Flow, rest: Flow): Expression {
  const { code, rep } = value;
  const equals = (kind: number): Expression =>
    may(side, kind) ? compare(code, "==", convert({ ...value, flow: ofKinds(kind) }, rep)) : NEVER;
  const isNullish =
    (side.kinds & NULLISH) === NULLISH
      ? [call(rep === "ref" ? "TS_IS_NULLISH" : "TS_IS_NULLISH_VALUE", code)]
      : [equals(UNDEFINED), equals(NULL)];
  let isCell = call(rep === "ref" ? "TS_IS_CELL" : "ts_is_cell", code);
  if (!may(value.flow, ~CELLS)) isCell = ALWAYS;
  else if (rep === "value" && !may(value.flow, NULLISH | BOOLEAN)) isCell = call("ts_is_ref", code);
  const cells = may(side, CELLS)
    ? allOf(isCell, hasType(cellOf(value), typesOf(emitter, side), typesOf(emitter, rest)))
    : NEVER;
  const isNumber = may(side, NUMBER) ? call("ts_is_number", code) : NEVER;
  return anyOf(...isNullish, equals(FALSE), equals(TRUE), isNumber, cells);
}

/** Whether a value is in `wanted`, a part of its flow that splits neither its numbers nor its strings. */
export function isAmong(emitter: Emitter, value: Value, wanted: Flow): Expression {
  const hasAllObjects = wanted.objects === value.flow.objects;
  const sorts = sortsOf(wanted) & (hasAllObjects ? ~0 : ~OBJECT);
  let rest = without(value.flow, sorts | BOXED | (sorts & NUMBER ? NUMBER : 0));
  if (may(wanted, OBJECT) && !hasAllObjects) {
    const objects = new Set(wanted.objects);
    rest = keepObjects(rest, (object) => !objects.has(object));
  }
  if (isEmpty(wanted) || isEmpty(rest)) return isEmpty(wanted) ? NEVER : ALWAYS;
  const [direct, inverse] = [isOnSide(emitter, value, wanted, rest), isOnSide(emitter, value, rest, wanted)];
  return weightOf([inverse]) < weightOf([direct]) ? not(inverse) : direct;
}

interface Case {
  flow: Flow;
  statements: Code;
}

function switchOnType(emitter: Emitter, value: Value, cases: Case[]): Code {
  const arms = cases
    .map(({ flow, statements }) => ({ labels: typesOf(emitter, flow), code: sequence(statements, endCase()) }))
    .sort((a, b) => a.labels.length - b.labels.length);
  arms[arms.length - 1].labels = [];
  return switchOn(call("TS_TYPE_OF", cellOf(value)), arms);
}

function choose(emitter: Emitter, value: Value, cases: Case[]): Code {
  if (cases.length < 2) return cases[0]?.statements ?? NOTHING;
  const uncelled = cases.find(({ flow }) => may(flow, ~CELLS));
  if (!uncelled && cases.length > MAX_CHAINED_CASES && !isWide(value.flow)) return switchOnType(emitter, value, cases);
  const first = uncelled ?? cases[0];
  const rest = cases.filter((other) => other !== first);
  const remaining = flowOfReceivers(
    value.flow,
    rest.flatMap(({ flow }) => receiversOf(flow)),
  );
  return ifElse(
    isAmong(emitter, value, first.flow),
    first.statements,
    choose(emitter, { ...value, flow: remaining }, rest),
  );
}

/**
 * Runs the code that `handle` gives for the value's receiver, which must not be undefined or null. `handle` sees one
 * object of each type, so its code may depend on the layout but not on the object.
 */
export function dispatch({ emitter }: Step, value: Value, handle: (receiver: Receiver, narrowed: Value) => Code): Code {
  const byType = new Map<unknown, Receiver[]>();
  for (const receiver of receiversOf(value.flow)) {
    memoize(byType, typeof receiver === "number" ? receiver : emitter.layouts.of(receiver), (): Receiver[] => []).push(
      receiver,
    );
  }
  const arms = [...byType.values()].map((receivers) => ({
    receivers,
    statements: handle(receivers[0], { ...value, flow: flowOfReceivers(value.flow, receivers) }),
  }));
  const cases = groupBySameCode(arms, ({ statements }) => statements).map((alike) => ({
    statements: alike[0].statements,
    flow: flowOfReceivers(
      value.flow,
      alike.flatMap(({ receivers }) => receivers),
    ),
  }));
  return choose(emitter, { ...value, flow: without(value.flow, NULLISH) }, cases);
}

/** Throws as JavaScript does when a property of undefined or null is used. */
export function requirePresent(step: Step, value: Value, property: string): Code {
  if (!may(value.flow, NULLISH)) return NOTHING;
  const absent = only(value.flow, NULLISH);
  const name = step.instruction.site.source.isLibrary ? number(0, "cstring") : text(displayName(property));
  const failure = run("ts_fail_access", convert({ ...value, flow: absent }, "ref"), name, step.site);
  return step.effect(ifElse(isAmong(step.emitter, value, absent), failure));
}
