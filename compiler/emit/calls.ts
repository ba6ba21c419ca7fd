// Calls. Every call is direct: where several functions are possible, the code switches on a type number.
import type { InstructionOf, NativeType } from "../ir/ir.ts";
import { type Call, FIRST_ARGUMENT, planCall } from "../passes/flow/calls.ts";
import {
  EMPTY,
  type Flow,
  HANDLE,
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
import { type Receiver, receiversOf } from "../passes/flow/properties.ts";
import { isSingleton } from "../passes/layout.ts";
import { type Rep, repOf } from "../passes/representations.ts";
import { truthy } from "./conditions.ts";
import { cellOf, dispatch, isAmong } from "./dispatch.ts";
import { allocate, allocateArray } from "./objects.ts";
import { ifElse, indent, lines, not, type Step } from "./step.ts";
import type { Input, Signature, Unit } from "./unit.ts";
import { asInt32, asNumber, constant, singleton, tight, type Value } from "./values.ts";

interface Arguments {
  closure?: Value;
  receiver: Value;
  args: Value[];
  /** Whether `args` is one array that holds them. */
  spread?: boolean;
}

export function inputFlow(instance: Instance, input: Input): Flow {
  if (input === "place") return ofKinds(HANDLE | UNDEFINED);
  if (input === "closure") return instance.closure ? ofObjects([instance.closure]) : EMPTY;
  return input === "this" ? instance.receiver.flow : instance.parameters[input].flow;
}

/** Everything that can be passed. A function that is emitted before its callers takes only what it uses. */
export function possibleInputs({ stackCells }: Unit, instance: Instance): Input[] {
  const inputs: Input[] = ["closure", "this", ...instance.parameters.keys()];
  if (stackCells?.takesPlace(instance)) inputs.push("place");
  return inputs.filter((input) => inputFlow(instance, input) !== EMPTY && !isSingleton(inputFlow(instance, input)));
}

export function hasResult({ result }: Instance): boolean {
  return result.flow !== EMPTY && !isSingleton(result.flow);
}

function signatureOf(unit: Unit, instance: Instance): Signature {
  const signature = unit.signatures.get(instance) ?? { inputs: possibleInputs(unit, instance), isPure: false };
  unit.signatures.set(instance, signature);
  return signature;
}

/** Which of a call's arguments a parameter takes. It is -1 for their count. */
function argumentFor(target: Instance, parameter: number): number {
  return target.function.takesCount ? parameter - 1 : parameter;
}

function countOf(step: Step, { args, spread }: Arguments): Value {
  if (!spread) return constant(step.unit, args.length);
  return { code: `TS_LENGTH(${step.as(args[0], "ref")})`, rep: "i32", flow: LENGTH };
}

function gatherRest(step: Step, target: Instance, { args, spread }: Arguments): string {
  const array = step.unit.world.restArray(target);
  const first = argumentFor(target, target.parameters.length - 1);
  if (!spread) return allocateArray(step, "rest", array, args.slice(first));
  return lines(allocate(step, "rest", array), `ts_array_append_from(rest, ${step.as(args[0], "ref")}, ${first});`);
}

export function invoke(step: Step, target: Instance, given: Arguments): string {
  const { unit } = step;
  const { inputs, isPure } = signatureOf(unit, target);
  const restPosition = target.function.hasRest ? target.parameters.length - 1 : undefined;
  const pass = (input: Input): string => {
    const flow = inputFlow(target, input);
    if (input === restPosition) return "rest";
    if (input === "place") return step.room?.code ?? "0";
    if (input === "closure") return cellOf(unit, given.closure as Value);
    // The dispatch has already narrowed the receiver to those that this function takes.
    if (input === "this")
      return step.as(
        { ...given.receiver, flow: isSingleton(given.receiver.flow) ? given.receiver.flow : flow },
        repOf(flow),
      );
    const position = argumentFor(target, input);
    if (position < 0) return step.as(countOf(step, given), repOf(flow));
    if (given.spread)
      return step.as(
        { code: `ts_array_argument(${step.as(given.args[0], "ref")}, ${position})`, rep: "value", flow },
        repOf(flow),
      );
    return step.as(given.args[position] ?? constant(unit, undefined), repOf(flow));
  };
  const call = `${unit.routines.mark(unit.routine(target))}(${inputs.map(pass).join(", ")})`;
  const { flow } = target.result;
  let statements = lines(!isPure && `${call};`, isSingleton(flow) && step.yields(singleton(unit, flow)));
  if (hasResult(target) && !step.isSettled) {
    const rep = repOf(flow);
    // A conversion may name its operand twice, or not at all.
    statements = rep === step.result.rep ? `${step.result.code} = ${call};` : step.yields({ code: call, rep, flow });
  }
  if (!isPure) step.hasEffect = true;
  if (restPosition === undefined || !inputs.includes(restPosition)) return statements;
  return lines("{", indent(lines("ts_ref rest;", gatherRest(step, target, given), statements)), "}");
}

function callValue(step: Step, call: Call, targets: Map<Receiver, Instance | undefined>, given: Arguments): string {
  const { unit } = step;
  const [callee] = step.args;
  const callable = keepObjects(only(callee.flow, OBJECT), (object) => targets.has(object));
  const calls = dispatch(step, { ...callee, flow: callable }, (object) => {
    const target = targets.get(object);
    if (target) return invoke(step, target, { ...given, closure: callee });
    const resume = unit.routines.mark(unit.routine((object as HeapObject).creator as Instance, true));
    return lines(step.effect(`${resume}(${cellOf(unit, callee)});`), step.yields(constant(unit, undefined)));
  });
  const isCallable = isAmong(unit, callee, callable);
  if (isCallable === "1") return calls;
  return ifElse(
    isCallable,
    calls,
    step.fail("TYPE", `${call.text} is not a ${call.callee.kind === "constructor" ? "constructor" : "function"}`),
  );
}

export function emitCall(step: Step, call: Call): string {
  const receiver = step.args[1];
  const given = { receiver, args: step.args.slice(FIRST_ARGUMENT), spread: call.spread };
  const { methods, others, values } = planCall(step.unit.world, step.instance, call);
  if (!others && methods.every(({ target }) => step.unit.signatures.get(target)?.returnsSharedUnit))
    step.result = { ...step.result, isSharedUnit: true };
  const byValue = (): string =>
    callValue(step, call, new Map(values.map(({ object, target }) => [object, target])), given);
  if (methods.length === 0) return others ? byValue() : "";
  const calls = methods.map(({ receivers, target }) =>
    invoke(step, target, { ...given, receiver: { ...receiver, flow: receivers } }),
  );
  if (methods.length === 1 && !others) return calls[0];
  const byReceiver = new Map(
    methods.flatMap(({ receivers }, position) => receiversOf(receivers).map((each) => [each, calls[position]])),
  );
  const fallback = others ? byValue() : "";
  return dispatch(step, receiver, (each) => byReceiver.get(each) ?? fallback);
}

/** The part of a flow that C can take as a pointer of this type. */
function accepted(flow: Flow, type: NativeType): Flow {
  const objects = only(flow, OBJECT);
  if (type === "view" || type === "array")
    return keepObjects(objects, (object) => (type === "view" ? object.isView : object.elements !== undefined));
  const absent = type.startsWith("optional") ? only(flow, UNDEFINED) : EMPTY;
  return join(absent, type === "object" ? objects : only(flow, /string/i.test(type) ? STRING : HANDLE));
}

function nativeArgument(step: Step, value: Value, type: NativeType): { check: string; code: string } {
  const { unit } = step;
  if (type === "int" || type === "length") return { check: "", code: asInt32(unit, value) };
  if (type === "double") return { check: "", code: step.as(asNumber(unit, value), "f64") };
  if (type === "boolean" || type === "value")
    return { check: "", code: type === "value" ? tight(unit, value) : truthy(unit, value) };
  const flow = accepted(value.flow, type);
  const expected = /string/i.test(type) ? "string" : type === "view" ? "typed array" : "object";
  const check = ifElse(
    not(isAmong(unit, value, flow)),
    `ts_fail_cast(${step.as(value, "value")}, "${expected}", ${step.site});`,
  );
  const code = step.as({ ...value, flow }, "ref");
  return { check, code: type === "cstring" ? `ts_string_to_cstring(${code})` : code };
}

const RESULT_REPS: Partial<Record<NativeType, Rep>> = {
  int: "i32",
  length: "i32",
  double: "f64",
  boolean: "bool",
  value: "value",
};

export function emitNative(step: Step, { native }: InstructionOf<"native">): string {
  const args = native.parameters.map((type, position) => nativeArgument(step, step.args[position], type));
  const call = `${step.unit.natives.mark(native)}(${args.map(({ code }) => code).join(", ")})`;
  const flow = NATIVE_RESULTS[native.result] ?? EMPTY;
  const code =
    native.result === "cstring"
      ? `ts_string_from_cstring(${call})`
      : native.result === "boolean"
        ? `(${call} != 0)`
        : call;
  const isVoid = isEmpty(flow) || (may(flow, NULLISH) && isSingleton(flow));
  return step.effect(
    lines(
      ...args.map(({ check }) => check),
      isVoid ? `${call};` : step.computes(code, RESULT_REPS[native.result] ?? "ref"),
    ),
  );
}
