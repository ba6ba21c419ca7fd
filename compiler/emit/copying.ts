// Copying the properties of one object to another.

import { ALWAYS, ifElse, NOTHING, run, sequence } from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import { hasDynamic } from "../passes/flow/copying.ts";
import { isVaried } from "../passes/flow/delegates.ts";
import { isIndexed } from "../passes/flow/elements.ts";
import { EMPTY, joinAll, may, OBJECT, only, STRING } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Layout } from "../passes/layout.ts";
import { listedSlots, type Slot } from "../passes/layout.ts";
import { cellOf, dispatch, isAmong } from "./dispatch.ts";
import { isPresent, requireUnfrozen, slotCode, stored, storeField } from "./objects.ts";
import type { Step } from "./step.ts";
import { convert, type Value } from "./values.ts";

/** Past this many, a loop in the runtime is smaller than a copy of each property. */
const MAX_DIRECT_COPIES = 16;

export function emitCopyProperties(step: Step, cell: Expression, target: Value, source: Value): Code {
  const { emitter } = step;
  if (!may(source.flow, OBJECT | STRING)) return NOTHING;
  const assignAll = (): Code => step.effect(run("ts_object_assign", cell, convert(source, "value")));
  if (isVaried(emitter.world, source.flow) || hasDynamic(target.flow)) return assignAll();
  const targets = new Set(target.flow.objects.map((object) => emitter.layouts.of(object)));
  const [layout] = targets;
  const sources = [...new Set(source.flow.objects.map((object) => emitter.layouts.of(object)))];
  const listed = sources.flatMap(enumerableSlots);
  const isFixed =
    sources.every(({ overflow, example }) => !overflow && !isIndexed(example)) && !may(source.flow, STRING);
  const isDirect =
    isFixed &&
    targets.size === 1 &&
    !isIndexed(layout.example) &&
    listed.length <= MAX_DIRECT_COPIES &&
    listed.every(({ name }) => layout.places.has(name));
  if (!isDirect) return assignAll();
  const objects = { ...source, flow: only(source.flow, OBJECT) };
  const copy = (slot: Slot): Code => {
    const flow = joinAll(source.flow.objects.map(({ fields }) => fields.get(slot.name)?.flow ?? EMPTY));
    const value = stored(slotCode(cellOf(source), slot), slot.rep, flow);
    return ifElse(slot.isOptional ? isPresent(value) : ALWAYS, storeField(step, cell, layout, slot.name, value));
  };
  const copies = dispatch(step, objects, (object) =>
    sequence(...enumerableSlots(emitter.layouts.of(object as HeapObject)).map(copy)),
  );
  return step.effect(sequence(requireUnfrozen(step, target), ifElse(isAmong(emitter, source, objects.flow), copies)));
}

const enumerableSlots = (layout: Layout): Slot[] => listedSlots(layout).filter(({ attributes }) => attributes === 0);
