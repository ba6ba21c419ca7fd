// The call that takes an operation's receivers to its general case. passes/flow/detours.ts chooses them.
import { allOf, anyOf, call as callC, ifElse, NEVER, sequence } from "../low/build.ts";
import type { Code } from "../low/nodes.ts";
import { generalFunction, impliedKey } from "../passes/flow/detours.ts";
import {
  EMPTY,
  type Flow,
  isEmpty,
  isWide,
  join,
  keepObjects,
  OBJECT,
  only,
  sortsOf,
  without,
} from "../passes/flow/flow.ts";
import { invoke } from "./calls.ts";
import { cellOf, isAmong } from "./dispatch.ts";
import { Step } from "./step.ts";
import { singleton } from "./values.ts";

export function withDetour(step: Step, detoured: Flow, emitInPlace: (step: Step) => Code): Code {
  const { emitter, instance, instruction } = step;
  const { world, layouts } = emitter;
  const [first, ...rest] = step.args;
  // An object that was sent round early on may have turned out to be like others that were not.
  const all = isWide(first.flow) ? world.families.widen(detoured) : detoured;
  const sent = new Set(all.objects);
  const { ifDescribed = EMPTY, ifGivenObject = EMPTY } = instance.guarded.get(instruction.index) ?? {};
  const guarded = join(ifDescribed, ifGivenObject);
  for (const object of guarded.objects) sent.delete(object);
  const plainTypes = new Set(
    first.flow.objects.filter((object) => !sent.has(object)).map((object) => layouts.of(object)),
  );
  const general = keepObjects(all, (object) => !plainTypes.has(layouts.of(object)));
  const plain = keepObjects(without(first.flow, sortsOf(general) & ~OBJECT), (object) =>
    plainTypes.has(layouts.of(object)),
  );
  const target = world.callee(instance, instruction, generalFunction(world, instance, instruction), undefined);
  const args = [...impliedKey(world, instruction).map(singleton), ...rest];
  const call = invoke(step, target, { receiver: { ...first, flow: join(general, guarded) }, args });
  if (isEmpty(plain)) return call;
  const inner = new Step(emitter, instance, instruction, [{ ...first, flow: plain }, ...rest], step.result);
  inner.point = step.point;
  const code = sequence(emitInPlace(inner), inner.ifUsed);
  step.hasEffect ||= inner.hasEffect;
  const isDescribed = allOf(isAmong(emitter, first, ifDescribed), callC("TS_IS_DESCRIBED", cellOf(first)));
  const isGivenObject = isEmpty(ifGivenObject)
    ? NEVER
    : allOf(isAmong(emitter, rest[1], only(rest[1].flow, OBJECT)), isAmong(emitter, first, ifGivenObject));
  return ifElse(anyOf(isAmong(emitter, first, general), isDescribed, isGivenObject), call, code);
}
