// Describes the arguments of a call, in more or less detail. Calls with the same description share an instance.
import type { Instruction, IrFunction } from "../../ir/ir.ts";
import { memoize } from "../../memoize.ts";
import { repOf } from "../representations.ts";
import { type Flow, joinAll, may, NUMBER, OBJECT, ofConstant, only, RANGE, STRING, VOID } from "./flow.ts";
import type { HeapObject } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { profileOf } from "./profile.ts";
import { roundedOut } from "./ranges.ts";

/**
 * "values" tells every two flows apart. "ranges" rounds numbers and ignores which strings are possible. "objects" keeps
 * only how primitives are stored, and "shapes" also takes objects that look alike for the same.
 */
export type Detail = "values" | "ranges" | "objects" | "shapes" | "none";

/** A parameter's position, or one of these. */
export const RECEIVER = -1;
export const RESULT = -2;

/** A longer list is known by its oldest object, which seldom changes as the list grows. */
const MAX_LISTED_OBJECTS = 12;
const MAX_LISTED_FAMILIES = 2;
const MAX_LISTED_STRINGS = 4;

const identities = new WeakMap<object, number>();
let identityCount = 0;

const shapes = new WeakMap<HeapObject, string>();

export function identityOf(thing: object): number {
  return memoize(identities, thing, () => identityCount++);
}

/** A text that objects share when the same code suits them. */
export function shapeOf(object: HeapObject): string {
  return memoize(shapes, object, () => {
    const maker = object.function ?? object.class ?? object.declaration;
    if (object.isRepresentative) return `any${object.id}`;
    if (maker) return `${object.kind}${identityOf(maker)}`;
    return `${object.kind}{${[...object.fields.values()].flatMap(({ name, isInitial }) => (isInitial ? [name] : []))}}`;
  });
}

/** A function that is dynamic can still be called directly. */
const isDynamicData = ({ isDynamic, isCallable, isRepresentative }: HeapObject): boolean =>
  isDynamic && (isRepresentative || !isCallable);

export const hasDynamicData = ({ objects }: Flow): boolean => objects.some(isDynamicData);

function describeObjects({ objects: listed }: Flow, detail: Detail): string {
  if (listed[0]?.isRepresentative)
    return listed.length > MAX_LISTED_FAMILIES ? "any" : listed.map(({ id }) => id).join();
  if (listed.length > 0 && listed.every(isDynamicData)) return "dynamic";
  if (listed.length > MAX_LISTED_OBJECTS && detail !== "values")
    return detail === "shapes" ? "many" : `${listed[0].id}...`;
  return (detail === "shapes" ? [...new Set(listed.map(shapeOf))].sort() : listed.map(({ id }) => id)).join();
}

function describePrimitives(flow: Flow, detail: Detail): string {
  const { kinds, strings } = flow;
  if (detail === "objects" || detail === "shapes") return `${repOf(flow)} ${may(flow, NUMBER)} ${may(flow, STRING)}`;
  const { low, high } = detail === "ranges" && kinds & RANGE ? roundedOut(flow) : flow;
  const isListed = detail === "values" && strings.length <= MAX_LISTED_STRINGS;
  return `${kinds} ${low} ${high} ${isListed ? JSON.stringify(strings) : strings.length > 0}`;
}

/** What an instruction passes, past the receiver. A property access passes its value to a setter. */
function argumentsOf({ op, args }: Instruction): Instruction[] {
  return op === "call" ? args.slice(2) : op === "setField" || op === "setIndex" ? args.slice(-1) : [];
}

/** The flows that a call gives to those of a function's inputs that it reads and that `counts`. */
export function inputsOf(
  caller: Instance,
  call: Instruction,
  target: IrFunction,
  receivers: Flow,
  counts: (input: number) => boolean,
  passed = argumentsOf(call).map((arg) => caller.flowOf(arg)),
): Flow[] {
  if (target.delegatesOn !== undefined) return [only(receivers, OBJECT)];
  const { usesThis, usedParameters } = profileOf(target);
  const given = [...passed];
  const inputs = usesThis && counts(RECEIVER) ? [receivers] : [];
  if (call.op === "call" && call.spread) return [...inputs, ...given];
  if (target.takesCount) given.unshift(ofConstant(given.length));
  for (const position of usedParameters) {
    if (!counts(position)) continue;
    if (target.hasRest && position === target.parameterCount - 1) inputs.push(joinAll(given.slice(position)));
    else inputs.push(given[position] ?? VOID);
  }
  return inputs;
}

export function signatureOf(inputs: Flow[], detail: Detail): string {
  let signature: string = detail;
  if (detail !== "none")
    for (const flow of inputs) signature += `|${describePrimitives(flow, detail)} ${describeObjects(flow, detail)}`;
  return signature;
}
