// The part of a flow for which a test can come out a given way.
//
// Invariant. The result may hold too much, but never too little. An empty one thus proves that the test cannot come out
// that way, and the analysis does not follow that branch.
import { type Comparison, type Expectation, extendsClass, type Key, type Test } from "../../ir/ir.ts";
import {
  ANY_STRING,
  BIGINT,
  BOOLEAN,
  BOXED,
  COUNTER,
  changed,
  constantOf,
  EMPTY,
  FALSE,
  type Flow,
  FRACTION,
  HANDLE,
  isEmpty,
  isOnly,
  isWide,
  join,
  keepObjects,
  makeFlow,
  may,
  NAN,
  NEGATIVE_ZERO,
  NULL,
  NULLISH,
  NUMBER,
  OBJECT,
  ofConstant,
  ofObjects,
  only,
  RANGE,
  STRING,
  TRUE,
  UNDEFINED,
  without,
} from "./flow.ts";
import type { HeapObject } from "./heap.ts";
import { lookUp, type Property } from "./lookup.ts";
import { isBuiltIn } from "./members.ts";
import { heldOn, peek } from "./properties.ts";
import { inherits } from "./prototypes.ts";
import { toNumber } from "./ranges.ts";
import { flowOfReceivers, type Receiver, receiversOf } from "./receivers.ts";
import { hasTrait } from "./traits.ts";
import type { World } from "./world.ts";

const TYPEOF_SORTS: Record<string, number> = {
  undefined: UNDEFINED,
  boolean: BOOLEAN,
  number: NUMBER,
  string: STRING,
  bigint: BIGINT,
};
const NEGATED = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" } as const;

export const TYPEOF_NAMES = [...Object.keys(TYPEOF_SORTS), "symbol", "function", "object"];

/** Keeps the numbers of a flow between two bounds, and everything else in it. */
function clamp(flow: Flow, low: number, high: number): Flow {
  const isIntegral = !(flow.kinds & FRACTION);
  const bound = (value: number, round: (x: number) => number): number =>
    isIntegral && Math.abs(value) !== COUNTER ? round(value) : value;
  const [from, to] = [Math.max(flow.low, bound(low, Math.ceil)), Math.min(flow.high, bound(high, Math.floor))];
  const kinds = from > 0 || to < 0 ? flow.kinds & ~NEGATIVE_ZERO : flow.kinds;
  return makeFlow(kinds, from, to, flow.strings, flow.objects);
}

function excludeNumber(flow: Flow, value: number): Flow {
  const rest = value === 0 ? without(flow, NEGATIVE_ZERO) : flow;
  if (flow.low === value && flow.high === value) return without(flow, RANGE);
  if (flow.kinds & FRACTION || !Number.isSafeInteger(value)) return rest;
  return clamp(rest, flow.low === value ? value + 1 : -Infinity, flow.high === value ? value - 1 : Infinity);
}

function excludeString(flow: Flow, value: string): Flow {
  return flow.strings.includes(value)
    ? changed(flow, { strings: flow.strings.filter((text) => text !== value) })
    : flow;
}

function truthiness(flow: Flow, holds: boolean): Flow {
  if (holds) return excludeString(excludeNumber(without(flow, NULLISH | FALSE | NAN), 0), "");
  const falsy = clamp(only(flow, NULLISH | FALSE | BOXED | BIGINT | (NUMBER & ~FRACTION)), 0, 0);
  return flow.kinds & ANY_STRING || flow.strings.includes("") ? join(falsy, ofConstant("")) : falsy;
}

/** Whether one side may be a stand-in, and the other what it stands for. */
export function meetsStandIn(a: Flow, b: Flow): boolean {
  const meets = (one: Flow, other: Flow): boolean =>
    one.objects.some(({ kind }) => kind === "standIn") &&
    other.objects.some((object) => object.isCallable && isBuiltIn(object));
  return meets(a, b) || meets(b, a);
}

/** A listed object may enrol later, so it is taken to be in any family. */
function commonObjects(flow: Flow, other: Flow): Flow {
  if (!may(flow, OBJECT) || !may(other, OBJECT)) return EMPTY;
  if (isWide(flow) !== isWide(other)) return isWide(other) ? flow : other;
  const present = new Set(other.objects);
  return keepObjects(flow, (object) => present.has(object));
}

function intersect(flow: Flow, other: Flow): Flow {
  if (may(flow, BOXED) || may(other, BOXED) || meetsStandIn(flow, other)) return flow;
  const shared = flow.kinds & other.kinds & ~NAN;
  const numbers = clamp(
    makeFlow(shared | (flow.kinds & NEGATIVE_ZERO), flow.low, flow.high, [], []),
    other.low,
    other.high,
  );
  // A string that merely equals one of several literals is not that literal's cell, so it stays any string.
  const matchesAnyText = flow.kinds & ANY_STRING && other.strings.length > 0;
  const text = constantOf(other) ? only(other, STRING) : only(flow, STRING);
  const strings = other.kinds & ANY_STRING ? flow.strings : flow.strings.filter((item) => other.strings.includes(item));
  const { objects } = commonObjects(flow, other);
  return join(changed(numbers, { strings, objects }), matchesAnyText ? text : EMPTY);
}

function exclude(flow: Flow, other: Flow): Flow {
  const [object] = other.objects;
  const isUnique = object && isOnly(other, OBJECT) && other.objects.length === 1 && object.isStatic;
  if (isUnique) return keepObjects(flow, (candidate) => candidate !== object);
  const constant = constantOf(other);
  if (!constant || other.kinds & NAN) return flow;
  if (typeof constant.value === "number") return excludeNumber(flow, constant.value);
  return typeof constant.value === "string" ? excludeString(flow, constant.value) : without(flow, other.kinds);
}

function ordering(flow: Flow, operator: Exclude<Comparison, "===">, holds: boolean, otherFlow: Flow): Flow {
  if (may(flow, STRING) || may(otherFlow, STRING)) return flow;
  const other = toNumber(otherFlow);
  // A comparison with NaN is false whichever way it points.
  if (!holds && other.kinds & NAN) return flow;
  if (!(other.kinds & RANGE)) return EMPTY;
  const relation = holds ? operator : NEGATED[operator];
  const candidates = holds ? without(flow, NAN | UNDEFINED) : flow;
  const isBelow = relation.startsWith("<");
  const edge = isBelow ? other.high : other.low;
  const canStep = relation.length === 1 && !(flow.kinds & FRACTION) && Number.isSafeInteger(edge);
  const limit = canStep ? edge + (isBelow ? -1 : 1) : edge;
  return isBelow ? clamp(candidates, -Infinity, limit) : clamp(candidates, limit, Infinity);
}

function ofType(flow: Flow, name: string, holds: boolean): Flow {
  const sorts = TYPEOF_SORTS[name];
  if (sorts !== undefined) return holds ? only(flow, sorts | BOXED) : without(flow, sorts);
  const primitives = name === "object" ? NULL | HANDLE : 0;
  const matches = (object: HeapObject): boolean =>
    name === (object.isCallable ? "function" : (object.class?.primitive ?? "object"));
  const candidates = holds ? only(flow, primitives | OBJECT | BOXED) : without(flow, primitives);
  return keepObjects(candidates, (object) => matches(object) === holds);
}

function canFind(route: Property, holds: boolean): boolean {
  if (route.kind === "inherited") return canFind(route.property, holds);
  if (route.kind === "field" && route.otherwise) return holds || canFind(route.otherwise, holds);
  return (
    route.kind === "search" ||
    route.kind === "dynamic" ||
    holds !== (route.kind === "absent" || route.kind === "foreign")
  );
}

/** Whether `key in object` can come out this way. */
function canHave(world: World, object: HeapObject, key: Key, holds: boolean): boolean {
  const route = lookUp(world, object, key);
  if (route.kind === "search") heldOn(world, object, key, route);
  return canFind(route, holds);
}

/** Whether the right side of an `instanceof` may decide by a method of its own. */
export function mayJudge({ program }: World, target: Flow): boolean {
  return target.objects.some((object) => object.class === program.classes.judge);
}

/** The objects for which only the run can tell whether they have a key. */
export function dynamicHolders(world: World, flow: Flow, key: Key): Flow {
  return ofObjects(flow.objects.filter((object) => lookUp(world, object, key).kind === "dynamic"));
}

export function narrow(world: World, flow: Flow, test: Test, holds: boolean, other: Flow = EMPTY): Flow {
  switch (test.kind) {
    case "truthy":
      return truthiness(flow, holds);
    case "nullish":
      return holds ? only(flow, NULLISH | BOXED) : without(flow, NULLISH);
    case "typeof":
      return ofType(flow, test.name, holds);
    case "instanceof": {
      const { classes } = world.program;
      const matches = (object: HeapObject): boolean =>
        test.class === classes.object || extendsClass(object.class, test.class);
      return keepObjects(holds ? only(flow, OBJECT) : flow, (object) => matches(object) === holds);
    }
    case "inherits":
      if (mayJudge(world, other)) return flow;
      return keepObjects(holds ? only(flow, OBJECT) : flow, (object) => inherits(world, object, other) !== !holds);
    case "trait":
      return keepObjects(holds ? only(flow, OBJECT) : flow, (object) => hasTrait(world, object, test.trait) !== !holds);
    case "compare":
      if (test.operator !== "===") return ordering(flow, test.operator, holds, other);
      return holds ? intersect(flow, other) : exclude(flow, other);
    case "has":
      return ofObjects(flow.objects.filter((object) => canHave(world, object, test, holds)));
    case "field": {
      if (isWide(flow) && !test.isInternal) return flow;
      const canPass = (receiver: Receiver): boolean => {
        const value = peek(world, receiver, test);
        return !value || !isEmpty(narrow(world, value, test.test, holds, other));
      };
      return flowOfReceivers(flow, receiversOf(flow).filter(canPass));
    }
  }
}

/** The booleans that a test can yield. */
export function outcomes(world: World, flow: Flow, test: Test, other?: Flow): Flow {
  const can = (holds: boolean): boolean => !isEmpty(narrow(world, flow, test, holds, other));
  return makeFlow((can(true) ? TRUE : 0) | (can(false) ? FALSE : 0), 0, 0, [], []);
}

/** The part of a flow that passes a type's check. */
export function expected(flow: Flow, { number, string, boolean, object, excludesInherited }: Expectation): Flow {
  const sorts = [number && NUMBER, string && STRING, boolean && BOOLEAN, object && OBJECT | HANDLE | BOXED];
  const admitted = only(
    flow,
    sorts.reduce((all: number, sort) => all | (sort || 0), NULLISH),
  );
  if (!excludesInherited) return admitted;
  return keepObjects(admitted, ({ kind }) => kind !== "standIn");
}
