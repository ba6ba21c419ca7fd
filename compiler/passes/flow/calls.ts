// Which functions a call can reach, and how arguments flow into them.
import type { InstructionOf, IrFunction, Key } from "../../ir/ir.ts";
import { memoize, once } from "../../memoize.ts";
import { callDynamically, dispatcherOf } from "./dynamic-calls.ts";
import { elementsOf, resize, storeElements } from "./elements.ts";
import {
  EMPTY,
  type Flow,
  HOLE,
  isEmpty,
  join,
  joinAll,
  LENGTH,
  ofConstant,
  ofObjects,
  VOID,
  without,
} from "./flow.ts";
import type { HeapObject } from "./heap.ts";
import type { Instance } from "./instance.ts";
import { lookUp, variantOf } from "./lookup.ts";
import { peek } from "./properties.ts";
import { flowOfReceivers, type Receiver, receiversOf } from "./receivers.ts";
import type { World } from "./world.ts";

export type Call = InstructionOf<"call">;

/** The position of a call's first own argument, after the function value and `this`. */
export const FIRST_ARGUMENT = 2;

export interface CallPlan {
  /** Functions known from the receiver alone. */
  methods: { receivers: Flow; target: Instance }[];
  /** The receivers for which the function value decides. Undefined when there are none. */
  others: Flow | undefined;
  /** A continuation has no target: its code belongs to the instance that made it. */
  values: { object: HeapObject; target: Instance | undefined }[];
}

/** What calling or constructing an object runs. */
export function codeOf({ function: own, kind, declaration }: HeapObject, constructs: boolean): IrFunction | undefined {
  // Neither a primitive's class nor the base of the typed arrays has objects of its own.
  const isConstructible = !declaration?.primitive && (declaration?.elements as string) !== "view";
  if (kind === "class")
    return constructs ? (isConstructible ? declaration?.factory : undefined) : declaration?.call?.();
  return constructs ? own?.factory?.() : own?.sort === "class" ? undefined : own;
}

/** The `this` that a call passes to one of its targets. In a plain `new`, that is the target itself. */
function receiverFor(instance: Instance, { args, callee }: Call, target: HeapObject): Flow {
  return callee.kind === "constructor" && args[0] === args[1] ? ofObjects([target]) : instance.flowOf(args[1]);
}

function planValues(world: World, instance: Instance, call: Call): CallPlan["values"] {
  return instance.flowOf(call.args[0]).objects.flatMap((object): CallPlan["values"] => {
    if (object.isRepresentative)
      return object.isCallable ? [{ object, target: dispatcherOf(world, instance, call) }] : [];
    if (object.kind === "continuation") return [{ object, target: undefined }];
    const code = codeOf(object, call.callee.kind === "constructor");
    if (!code) return [];
    const closure = object.kind === "closure" ? object : undefined;
    return [{ object, target: world.callee(instance, call, code, closure, receiverFor(instance, call, object)) }];
  });
}

export function planCall(world: World, instance: Instance, call: Call): CallPlan {
  const receivers = instance.flowOf(call.args[1]);
  const { callee } = call;
  if (callee.kind === "function") {
    const target = world.callee(instance, call, callee.function, undefined);
    return { methods: [{ receivers, target }], others: undefined, values: [] };
  }
  if (callee.kind !== "method") return { methods: [], others: receivers, values: planValues(world, instance, call) };
  const owners = new Map<IrFunction | undefined, Receiver[]>();
  const count = call.spread ? undefined : call.args.length - FIRST_ARGUMENT;
  for (const receiver of receiversOf(receivers)) {
    const property = lookUp(world, receiver, callee);
    memoize(
      owners,
      property.kind === "method" ? variantOf(property, count, call.isBelowLength) : undefined,
      (): Receiver[] => [],
    ).push(receiver);
  }
  const values = owners.has(undefined) ? planValues(world, instance, call) : [];
  const plan: CallPlan = { methods: [], others: undefined, values };
  for (const [method, group] of owners) {
    const flow = flowOfReceivers(receivers, group);
    if (!method) {
      plan.others = flow;
      continue;
    }
    // A call has one copy of each function, so a second choice would take the place of the first.
    const chosen = values.find(({ target }) => target?.function === method && !target.closure)?.target;
    plan.methods.push({ receivers: flow, target: chosen ?? world.callee(instance, call, method, undefined, flow) });
  }
  return plan;
}

/** Passes arguments to an instance and returns its result. `surplus` fills the parameters past them. */
export function enter(world: World, target: Instance, receiver: Flow, given: Flow[], surplus: Flow = EMPTY): Flow {
  const args = target.function.takesCount ? [isEmpty(surplus) ? ofConstant(given.length) : LENGTH, ...given] : given;
  if (target.usesThis) world.write(target.receiver, receiver);
  const fixedCount = target.parameters.length - (target.function.hasRest ? 1 : 0);
  for (let position = 0; position < fixedCount; position++) {
    world.write(target.parameters[position], args[position] ?? join(surplus, VOID));
  }
  if (target.function.hasRest) {
    const rest = [world.restArray(target)];
    resize(world, rest, "mayGrow");
    storeElements(world, rest, joinAll([surplus, ...args.slice(fixedCount)]));
    world.write(target.parameters[fixedCount], ofObjects(rest));
  }
  return world.read(target.result);
}

/** For each function, the receivers from which a method call can have taken it. */
function holdersAmong(world: World, receivers: Flow, key: Key): (callee: HeapObject) => Flow {
  const holders = new Map<HeapObject, Receiver[]>();
  const unknown: Receiver[] = [];
  for (const receiver of receiversOf(receivers)) {
    const held = peek(world, receiver, key);
    if (!held || held.objects.some(({ isRepresentative }) => isRepresentative)) unknown.push(receiver);
    else for (const callee of held.objects) memoize(holders, callee, (): Receiver[] => []).push(receiver);
  }
  const ofAny = flowOfReceivers(receivers, unknown);
  return (callee) => join(ofAny, flowOfReceivers(receivers, holders.get(callee) ?? []));
}

export function evaluateCall(world: World, instance: Instance, call: Call): Flow {
  const given = call.args.slice(FIRST_ARGUMENT).map((arg) => instance.flowOf(arg));
  const args = call.spread ? [] : given;
  const surplus = call.spread ? without(elementsOf(world, given[0].objects), HOLE) : EMPTY;
  const { methods, others = EMPTY, values } = planCall(world, instance, call);
  const results = methods.map(({ receivers, target }) => enter(world, target, receivers, args, surplus));
  const { callee } = call;
  const holdersOf = once(() => holdersAmong(world, others, callee as Key));
  if (values[0]?.object.isRepresentative) {
    const callees = ofObjects(values.map(({ object }) => object));
    return joinAll([...results, callDynamically(world, instance, call, callees, others)]);
  }
  for (const { object, target } of values) {
    const receiver =
      target?.usesThis && callee.kind === "method" ? holdersOf()(object) : receiverFor(instance, call, object);
    results.push(target ? enter(world, target, receiver, args, surplus) : VOID);
  }
  return joinAll(results);
}
