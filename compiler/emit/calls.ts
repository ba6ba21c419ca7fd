// Calls. Every call is direct: where several functions are possible, the code switches on a type number.

import type { InstructionOf, NativeType } from "../ir/ir.ts";
import {
  assign,
  call,
  callRoutine,
  compare,
  declare,
  evaluate,
  expression,
  ifElse,
  isAlways,
  NOTHING,
  named,
  not,
  number,
  run,
  scope,
  sequence,
} from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import { elementWidth } from "../passes/byte-order.ts";
import { type Call, FIRST_ARGUMENT, planCall } from "../passes/flow/calls.ts";
import { DIRECT_ARGUMENTS, isDirect } from "../passes/flow/dynamic-calls.ts";
import {
  BIGINT,
  EMPTY,
  type Flow,
  HANDLE,
  INT32,
  isEmpty,
  join,
  keepObjects,
  LENGTH,
  may,
  NULLISH,
  OBJECT,
  ofKinds,
  ofObjects,
  only,
  STRING,
  UNDEFINED,
} from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Instance } from "../passes/flow/instance.ts";
import { NATIVE_RESULTS } from "../passes/flow/intrinsics.ts";
import { profileOf } from "../passes/flow/profile.ts";
import type { Receiver } from "../passes/flow/receivers.ts";
import { receiversOf } from "../passes/flow/receivers.ts";
import { isSingleton } from "../passes/layout.ts";
import { type Rep, repOf } from "../passes/representations.ts";
import { truthy } from "./conditions.ts";
import { cellOf, dispatch, isAmong } from "./dispatch.ts";
import type { Emitter, Input, Signature } from "./emitter.ts";
import { allocate, allocateArray } from "./objects.ts";
import type { Step } from "./step.ts";
import { asInt32, asNumber, constant, convert, singleton, tight, type Value } from "./values.ts";

interface Arguments {
  closure?: Value;
  receiver: Value;
  args: Value[];
  /** Whether `args` is one array that holds them. */
  spread?: boolean;
  /** In a dispatcher, `args` are the first few. This is their count, or else an array of them all. */
  more?: Expression;
}

export function inputFlow(instance: Instance, input: Input): Flow {
  if (input === "room") return ofKinds(HANDLE | UNDEFINED);
  if (input === "closure") return instance.closure ? ofObjects([instance.closure]) : EMPTY;
  return input === "this" ? instance.receiver.flow : instance.parameters[input].flow;
}

/** Everything that can be passed. A function that is emitted before its callers takes only what it uses. */
export function possibleInputs({ stackCells }: Emitter, instance: Instance): Input[] {
  const { usesClosure, usedParameters } = profileOf(instance.function);
  const inputs: Input[] = [
    "this",
    ...[...instance.parameters.keys()].filter(
      (position) => instance.function.delegatesOn !== undefined || usedParameters.includes(position),
    ),
  ];
  if (usesClosure) inputs.unshift("closure");
  if (stackCells.takesRoom(instance)) inputs.push("room");
  return inputs.filter((input) => inputFlow(instance, input) !== EMPTY && !isSingleton(inputFlow(instance, input)));
}

export function hasResult({ result }: Instance): boolean {
  return result.flow !== EMPTY && !isSingleton(result.flow);
}

function signatureOf(emitter: Emitter, instance: Instance): Signature {
  const signature = emitter.signatures.get(instance) ?? { inputs: possibleInputs(emitter, instance), isPure: false };
  emitter.signatures.set(instance, signature);
  return signature;
}

/** Which of a call's arguments a parameter takes. It is -1 for their count. */
function argumentFor(target: Instance, parameter: number): number {
  return target.function.takesCount ? parameter - 1 : parameter;
}

function countOf({ args, spread, more }: Arguments): Value {
  if (more) return { code: call("TS_ARGUMENT_COUNT", more), rep: "i32", flow: LENGTH };
  if (!spread) return constant(args.length);
  return { code: call("TS_LENGTH", convert(args[0], "ref")), rep: "i32", flow: LENGTH };
}

const REST = named("rest", "ref");

function gatherRest(step: Step, target: Instance, { args, spread, more }: Arguments): Code {
  const array = step.emitter.world.restArray(target);
  const first = argumentFor(target, target.parameters.length - 1);
  if (more)
    return sequence(
      allocate(step, REST, array),
      run("ts_gather_arguments", REST, first, ...args.map((arg) => convert(arg, "value")), more),
    );
  if (!spread) return allocateArray(step, REST, array, args.slice(first));
  return sequence(allocate(step, REST, array), run("ts_array_append_from", REST, convert(args[0], "ref"), first));
}

export function invoke(step: Step, target: Instance, given: Arguments): Code {
  const { emitter } = step;
  const { inputs, isPure } = signatureOf(emitter, target);
  const restPosition = target.function.hasRest ? target.parameters.length - 1 : undefined;
  const pass = (input: Input): Expression => {
    const flow = inputFlow(target, input);
    if (input === restPosition) return REST;
    if (input === "room") return step.room?.code ?? number(0, "ref");
    if (input === "closure") return cellOf(given.closure as Value);
    // The dispatch has already narrowed the receiver to those that this function takes.
    if (input === "this")
      return convert(
        { ...given.receiver, flow: isSingleton(given.receiver.flow) ? given.receiver.flow : flow },
        repOf(flow),
      );
    const position = argumentFor(target, input);
    if (position < 0) return convert(countOf(given), repOf(flow));
    if (given.more && position >= given.args.length)
      return convert({ code: call("ts_later_argument", given.more, position), rep: "value", flow }, repOf(flow));
    if (given.spread)
      return convert(
        { code: call("ts_array_argument", convert(given.args[0], "ref"), position), rep: "value", flow },
        repOf(flow),
      );
    return convert(given.args[position] ?? constant(undefined), repOf(flow));
  };
  const code = callRoutine(emitter.routine(target), ...inputs.map(pass));
  const { flow } = target.result;
  let statements = sequence(!isPure && evaluate(code), isSingleton(flow) && step.yields(singleton(flow)));
  if (hasResult(target) && !step.isSettled) {
    const rep = repOf(flow);
    // A conversion may name its operand twice, or not at all.
    statements = rep === step.result.rep ? assign(step.result.code, code) : step.yields({ code, rep, flow });
  }
  if (!isPure) step.hasEffect = true;
  if (restPosition === undefined || !inputs.includes(restPosition)) return statements;
  return scope(declare(REST), gatherRest(step, target, given), statements);
}

function complaintOf({ text, callee }: Call): string {
  return `${text} is not a ${callee.kind === "constructor" ? "constructor" : "function"}`;
}

/** A continuation has no target. */
export function callObject(step: Step, object: HeapObject, target: Instance | undefined, given: Arguments): Code {
  if (target) return invoke(step, target, given);
  const resume = step.emitter.routine(object.creator as Instance, true);
  return sequence(
    step.effect(evaluate(callRoutine(resume, cellOf(given.closure as Value)))),
    step.yields(constant(undefined)),
  );
}

function callDispatcher(step: Step, call: Call, target: Instance, callee: Value, { receiver, args }: Arguments): Code {
  const padded = Array.from({ length: DIRECT_ARGUMENTS }, (_, position) => args[position] ?? constant(undefined));
  const passed = isDirect(call) ? [...padded, constant(args.length)] : args;
  return invoke(step, target, { receiver: constant(undefined), args: [callee, receiver, ...passed] });
}

function callValue(step: Step, call: Call, targets: Map<Receiver, Instance | undefined>, given: Arguments): Code {
  const { emitter } = step;
  const [callee] = step.args;
  const callable = keepObjects(only(callee.flow, OBJECT), (object) => targets.has(object));
  const calls = dispatch(step, { ...callee, flow: callable }, (object) => {
    const target = targets.get(object);
    if (target && (object as HeapObject).isRepresentative) return callDispatcher(step, call, target, callee, given);
    return callObject(step, object as HeapObject, target, { ...given, closure: callee });
  });
  const isCallable = isAmong(emitter, callee, callable);
  if (isAlways(isCallable)) return calls;
  return ifElse(isCallable, calls, step.fail("TYPE", step.caller?.message ?? complaintOf(call)));
}

/** Leaves an instruction's work to the instance that does it for all that are like it. */
export function emitDelegated(step: Step, delegate: Instance): Code {
  const { instruction } = step;
  const message = step.caller?.message ?? constant(instruction.op === "call" ? complaintOf(instruction) : "");
  step.result = { ...step.result, untagged: undefined };
  const args = [...step.args, { code: step.site, rep: "i32" as const, flow: INT32 }, message];
  return invoke(step, delegate, { receiver: constant(undefined), args });
}

export function emitCall(step: Step, call: Call): Code {
  const receiver = step.args[1];
  const given = { receiver, args: step.args.slice(FIRST_ARGUMENT), spread: call.spread };
  const { methods, others, values } = planCall(step.emitter.world, step.instance, call);
  if (!others && methods.every(({ target }) => step.emitter.signatures.get(target)?.returnsSharedUnit))
    step.result = { ...step.result, isSharedUnit: true };
  const byValue = (): Code =>
    callValue(step, call, new Map(values.map(({ object, target }) => [object, target])), given);
  if (methods.length === 0) return others ? byValue() : NOTHING;
  const calls = methods.map(({ receivers, target }) =>
    invoke(step, target, { ...given, receiver: { ...receiver, flow: receivers } }),
  );
  if (methods.length === 1 && !others) return calls[0];
  const byReceiver = new Map(
    methods.flatMap(({ receivers }, position) => receiversOf(receivers).map((each) => [each, calls[position]])),
  );
  const fallback = others ? byValue() : NOTHING;
  return dispatch(step, receiver, (each) => byReceiver.get(each) ?? fallback);
}

const isText = (type: NativeType): boolean => type === "string" || type === "optionalString" || type === "cstring";

/** The part of a flow that C can take as a pointer of this type. */
function accepted(flow: Flow, type: NativeType): Flow {
  if (type === "bigint") return only(flow, BIGINT);
  const objects = only(flow, OBJECT);
  if (type === "view" || type === "array")
    return keepObjects(objects, (object) => (type === "view" ? object.isView : object.elements !== undefined));
  const absent = type === "optionalString" || type === "optionalHandle" ? only(flow, UNDEFINED) : EMPTY;
  return join(absent, type === "object" ? objects : only(flow, isText(type) ? STRING : HANDLE));
}

function nativeArgument(
  step: Step,
  value: Value,
  type: NativeType,
  takesBytes: boolean,
): { check?: Code; code: Expression } {
  const { emitter } = step;
  if (type === "int" || type === "length") return { code: asInt32(value) };
  if (type === "double") return { code: convert(asNumber(value), "f64") };
  if (type === "boolean" || type === "value") return { code: type === "value" ? tight(value) : truthy(emitter, value) };
  const flow = keepObjects(accepted(value.flow, type), (object) => !takesBytes || elementWidth(object) === 1);
  const expected = isText(type) ? "string" : type === "view" ? "typed array" : "object";
  const check = ifElse(not(isAmong(emitter, value, flow)), step.failCast(value, expected));
  const code = convert({ ...value, flow }, "ref");
  return { check, code: type === "cstring" ? call("ts_string_to_cstring", code) : code };
}

const RESULT_REPS: Partial<Record<NativeType, Rep>> = {
  int: "i32",
  length: "i32",
  double: "f64",
  boolean: "bool",
  value: "value",
};

export function emitNative(step: Step, { native }: InstructionOf<"native">): Code {
  const args = native.parameters.map((type, position) =>
    nativeArgument(step, step.args[position], type, native.viewUses[position] === "bytes"),
  );
  // C gets numbers in the machine's own byte order.
  const isLent = (position: number): boolean =>
    native.parameters[position] === "view" &&
    native.viewUses[position] === "numbers" &&
    step.args[position].flow.objects.some((object) => step.emitter.layouts.littleEndian.has(object));
  const loans = args.flatMap(({ code }, position) => (isLent(position) ? [run("ts_view_lend", code)] : []));
  const rep = RESULT_REPS[native.result] ?? "ref";
  const flow = NATIVE_RESULTS[native.result] ?? EMPTY;
  const isVoid = isEmpty(flow) || (may(flow, NULLISH) && isSingleton(flow));
  const type = isVoid ? "void" : native.result === "cstring" ? "cstring" : rep;
  let code = expression(
    "native",
    native,
    type,
    args.map(({ code }) => code),
  );
  if (native.result === "cstring") code = call("ts_string_from_cstring", code);
  if (native.result === "boolean") code = compare(code, "!=", 0);
  return step.effect(
    sequence(
      ...args.map(({ check }) => check),
      ...loans,
      isVoid ? evaluate(code) : step.computes(code, rep),
      loans.length > 0 && run("ts_views_take_back"),
    ),
  );
}
