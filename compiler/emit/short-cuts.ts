// What hot code tries first at an access to something that may be dynamic.
//
// Such an access is a call of a delegate or of the library, which serves every site and so can remember little. A
// short cut does the usual case in place: a plain value in a slot whose offset the site remembers, or an element of a
// dense array. It has no effect unless it succeeds, and otherwise the call follows.
import type { Instruction } from "../ir/ir.ts";
import { isHiddenName } from "../ir/names.ts";
import {
  ALWAYS,
  addressOf,
  allOf,
  call,
  compare,
  conditional,
  declare,
  ifElse,
  named,
  not,
  run,
  scope,
} from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import { hasDynamic } from "../passes/flow/copying.ts";
import { keepObjects, may, NUMBER, OBJECT, only } from "../passes/flow/flow.ts";
import { cellOf, isAmong } from "./dispatch.ts";
import { indexOfKey } from "./elements.ts";
import { keyOfName } from "./fields.ts";
import { holeOf } from "./objects.ts";
import type { Step } from "./step.ts";
import { constant, convert } from "./values.ts";

const [CACHE, FOUND] = [named("cache", "ref"), named("quick", "value")];

/** The name of an access that treats all dynamic objects alike. An array's length is not looked up. */
function plainName(instruction: Instruction): string | undefined {
  if (instruction.op !== "getField" && instruction.op !== "setField") return undefined;
  const { name, isInternal } = instruction;
  return isInternal || isHiddenName(name) || name === "length" ? undefined : name;
}

/** `read` gives the hole if it cannot tell. */
function reading(step: Step, read: Expression, general: Code, isFinal = ALWAYS): Code {
  const isFound = allOf(compare(FOUND, "!=", holeOf("value")), isFinal);
  return scope(declare(FOUND, read), ifElse(call("TS_LIKELY", isFound), step.computes(FOUND, "value"), general));
}

function byName(step: Step, name: string, general: Code): Code {
  const { instruction, emitter, args } = step;
  const given = [addressOf(CACHE), convert(args[0], "value"), keyOfName(step, name)];
  if (instruction.op === "setField") {
    const value = convert(args[args.length - 1], "value");
    const isStored = call("ts_cached_set", ...given, value, Number(instruction.defines !== undefined));
    return scope(run("TS_SLOT_CACHE", CACHE), ifElse(not(isStored), general));
  }
  // A proxy looks like an object that lacks the property.
  const isFinal = emitter.world.dynamic.mayHaveProxies()
    ? compare(FOUND, "!=", convert(constant(undefined), "value"))
    : ALWAYS;
  return scope(run("TS_SLOT_CACHE", CACHE), reading(step, call("ts_cached_get", ...given), general, isFinal));
}

function byIndex(step: Step, general: Code): Code {
  const [target, key, value] = step.args;
  const arrays = keepObjects(only(target.flow, OBJECT), ({ isDynamic, elements }) => isDynamic && !!elements);
  if (!may(arrays, OBJECT) || !may(key.flow, NUMBER)) return general;
  const isArray = isAmong(step.emitter, target, arrays);
  const given = [cellOf(target), indexOfKey(key)];
  if (value) return ifElse(not(allOf(isArray, call("ts_try_set_element", ...given, convert(value, "value")))), general);
  return reading(step, conditional(isArray, call("ts_plain_element", ...given), holeOf("value")), general);
}

/** Takes the code that does the instruction's work in every case. */
export function withShortCut(step: Step, general: Code): Code {
  const { instruction, instance, args } = step;
  const isCall = instance.delegates.has(instruction.index) || instance.detours.has(instruction.index);
  if (!isCall || !step.isHot || instance.function.delegatesOn !== undefined || !hasDynamic(args[0].flow))
    return general;
  const isRead = instruction.op === "getField" || (instruction.op === "getIndex" && instruction.missing !== "throw");
  if (isRead ? step.result.rep !== "value" : instruction.op !== "setField" && instruction.op !== "setIndex")
    return general;
  if (instruction.op === "getIndex" || instruction.op === "setIndex") return byIndex(step, general);
  const name = plainName(instruction);
  return name === undefined ? general : byName(step, name, general);
}
