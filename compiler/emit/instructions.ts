// The code for each instruction that is not a terminator.

import type { Expectation, Local } from "../ir/ir.ts";
import { ALWAYS, assign, ifElse, NOTHING, named, not, sequence } from "../low/build.ts";
import type { Code } from "../low/nodes.ts";
import { type Flow, isEmpty, isOnly, may, NEGATIVE_ZERO, NUMBER } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { captureName } from "../passes/flow/properties.ts";
import { isSingleton } from "../passes/layout.ts";
import { emitArithmetic, emitNegate } from "./arithmetic.ts";
import { emitWithBigInts, mayBeBigInt, plainKey } from "./bigints.ts";
import { emitCall, emitDelegated, emitNative } from "./calls.ts";
import { emitTest, emitTypeof, truthy } from "./conditions.ts";
import { withDetour } from "./detours.ts";
import { isAmong } from "./dispatch.ts";
import { emitDelete, emitGetIndex, emitHasIndex, emitSetIndex } from "./elements.ts";
import type { Input } from "./emitter.ts";
import { emitGetField, emitSetField, readField } from "./fields.ts";
import { readGlobal, writeGlobal } from "./globals.ts";
import { emitIntrinsic } from "./intrinsics.ts";
import { emitCreation } from "./objects.ts";
import { withShortCut } from "./short-cuts.ts";
import type { Step } from "./step.ts";
import { emitAppend, emitConcat, seal } from "./strings.ts";
import { asNumber, convert, isLoose, narrowedTo, tight, type Value } from "./values.ts";

/** The C variables that do not belong to one instruction. */
export interface Surroundings {
  input(input: Input): Value;
  local(local: Local, assigned?: Value): Value;
  frame(): Value;
}

/** The result is the argument itself, known better. It needs a variable only for a change of representation. */
function narrowed(step: Step, value: Value): Code {
  const { flow } = step;
  const twin = may(flow, NEGATIVE_ZERO) ? value.untagged : (value.signless ?? value.untagged);
  const source = twin && isOnly(flow, NUMBER) ? twin : value;
  if (source.rep === "value" && isLoose(source.flow) && may(flow, NUMBER) && !isLoose(flow))
    return step.computes(tight(source), "value");
  if (step.isSettled || value.rep !== step.result.rep) return step.yields({ ...source, flow });
  step.result = narrowedTo(value, flow);
  return NOTHING;
}

function checkedAs(step: Step, expected: string): Code {
  const [value] = step.args;
  const isWrong = isEmpty(step.flow) ? ALWAYS : not(isAmong(step.emitter, value, step.flow));
  const check = ifElse(isWrong, step.failCast(value, expected));
  return sequence(step.effect(check), narrowed(step, value));
}

function describe(expectation: Expectation): string {
  return (["number", "string", "boolean", "object"] as const).filter((sort) => expectation[sort]).join(" or ");
}

const isUnstored = (flow: Flow): boolean => isEmpty(flow) || isSingleton(flow);

export function emitInstruction(step: Step, surroundings: Surroundings): Code {
  const detoured = step.instance.detours.get(step.instruction.index);
  const code = detoured
    ? withDetour(step, detoured, (inner) => emitInPlace(inner, surroundings))
    : emitInPlace(step, surroundings);
  return withShortCut(step, code);
}

function emitInPlace(step: Step, surroundings: Surroundings): Code {
  const { instruction, instance, emitter } = step;
  const [first] = step.args;
  const pure = (emit: () => Code): Code => (step.isSettled ? NOTHING : emit());
  const delegate = instance.delegates.get(instruction.index);
  if (delegate) return emitDelegated(step, delegate);
  const isCalculation = instruction.op === "arithmetic" || instruction.op === "negate" || instruction.op === "toNumber";
  if (isCalculation && step.args.some(mayBeBigInt))
    return emitWithBigInts(step, instruction, (others) =>
      instruction.op === "toNumber" ? others.yields(asNumber(others.args[0])) : emitInPlace(others, surroundings),
    );
  if ("reach" in instruction) step.args[1] = plainKey(step.args[1]);
  switch (instruction.op) {
    case "parameter":
      return pure(() => narrowed(step, surroundings.input(instruction.position)));
    case "this":
      return pure(() => narrowed(step, surroundings.input("this")));
    case "callee":
      return pure(() => narrowed(step, surroundings.input("closure")));
    case "capture":
      return readField(
        step,
        surroundings.input("closure").code,
        instance.closure as HeapObject,
        captureName(instruction.position),
      );
    case "continuation":
      return narrowed(step, surroundings.frame());
    case "caught":
      return step.computes(named("ts_thrown", "value"), "value");
    case "getLocal":
      return pure(() => step.yields(surroundings.local(instruction.local)));
    case "setLocal": {
      const local = surroundings.local(instruction.local, first);
      return (instruction.local.isShown ? isEmpty(local.flow) : isUnstored(local.flow))
        ? NOTHING
        : step.effect(assign(local.code, convert(first, local.rep)));
    }
    case "getGlobal":
      return readGlobal(step, instruction.global);
    case "setGlobal":
      return writeGlobal(step, instruction.global, first, instruction.initializes);
    case "arithmetic":
      return pure(() => emitArithmetic(step, instruction.operator));
    case "negate":
      return pure(() => emitNegate(step));
    case "convert":
      return instance.detours.has(instruction.index) ? step.yields(first) : narrowed(step, first);
    case "toNumber":
      return isOnly(first.flow, NUMBER) ? narrowed(step, first) : step.yields(asNumber(first));
    case "not":
      return pure(() => step.computes(not(truthy(emitter, first)), "bool"));
    case "typeof":
      return pure(() => emitTypeof(step));
    case "concat":
      return instruction.appends ? emitAppend(step) : emitConcat(step);
    case "seal":
      return sequence(seal(step, first), narrowed(step, first));
    case "test":
      return emitTest(step, instruction.test);
    case "refine":
      return narrowed(step, first);
    case "assume":
      return checkedAs(step, describe(instruction.expectation));
    case "defined":
      return checkedAs(step, "number");
    case "newObject":
    case "newArray":
    case "newInstance":
    case "newClosure":
      return emitCreation(step, instruction);
    case "getField":
      return emitGetField(step, instruction);
    case "setField":
      return emitSetField(step, instruction);
    case "getIndex":
      return emitGetIndex(step, instruction);
    case "setIndex":
      return emitSetIndex(step, instruction);
    case "hasIndex":
      return emitHasIndex(step, instruction);
    case "delete":
      return emitDelete(step);
    case "call":
      return emitCall(step, instruction);
    case "native":
      return emitNative(step, instruction);
    case "intrinsic":
      return emitIntrinsic(step, instruction.name);
    default:
      return NOTHING;
  }
}
