// JSON.stringify by type: straight code for the fields of a layout that hold only primitives.
import { endCase, number, run, sequence, switchOn, text } from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import { hasDynamic } from "../passes/flow/copying.ts";
import { BOOLEAN, EMPTY, type Flow, isOnly, joinAll, NULL, NUMBER, OBJECT, STRING } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Layout, Slot } from "../passes/layout.ts";
import { cellOf, dispatch } from "./dispatch.ts";
import { slotCode, stored } from "./objects.ts";
import type { Step } from "./step.ts";
import { slotsInKeyOrder } from "./tables.ts";
import { asInt32, convert, type Value } from "./values.ts";

/** With more types than this, only the general code is used, which is smaller. */
const MAX_LAYOUTS = 24;
const PLAIN_NAME = /^[\w$ -]{1,64}$/;

export function emitWritePrimitives(step: Step, builder: Value, object: Value, position: Value): Code {
  const { emitter } = step;
  const [output, cell, start] = [cellOf(builder), cellOf(object), asInt32(position)];
  const layouts = new Set(object.flow.objects.map((each) => emitter.layouts.of(each)));
  if (!step.isHot || layouts.size > MAX_LAYOUTS || !isOnly(object.flow, OBJECT) || hasDynamic(object.flow))
    return step.computes(start, "i32");
  const flowOf = (layout: Layout, { name }: Slot): Flow => {
    const holders = object.flow.objects.filter((each) => emitter.layouts.of(each) === layout);
    return joinAll(holders.map(({ fields }) => fields.get(name)?.flow ?? EMPTY));
  };
  const write = (layout: Layout, slot: Slot): Code | undefined => {
    const flow = flowOf(layout, slot);
    if (
      slot.isOptional ||
      slot.attributes !== 0 ||
      !PLAIN_NAME.test(slot.name) ||
      !isOnly(flow, STRING | NUMBER | BOOLEAN | NULL)
    )
      return undefined;
    const value = stored(slotCode(cell, slot), slot.rep, flow);
    const key = `"${slot.name}":`;
    return sequence(
      run("ts_json_write_ascii", output, text(key), key.length),
      isOnly(flow, STRING)
        ? run("ts_json_write_string", output, convert(value, "ref"))
        : run("ts_json_write_primitive", output, convert(value, "value")),
      run("ts_builder_append_unit", output, ",".charCodeAt(0)),
    );
  };
  const stopAt = (end: Expression): Code => sequence(step.computes(end, "i32"), endCase());
  return step.effect(
    dispatch(step, object, (each) => {
      const layout = emitter.layouts.of(each as HeapObject);
      const writes = layout.overflow ? [] : slotsInKeyOrder(layout).map((slot) => write(layout, slot));
      // Each case falls through to the next, up to a field that needs the general code.
      const arms = writes.flatMap((code, at) =>
        code ? [{ labels: [at], code: sequence(code, !writes[at + 1] && stopAt(number(at + 1))) }] : [],
      );
      if (arms.length === 0) return step.computes(start, "i32");
      return switchOn(start, [...arms, { labels: [], code: stopAt(start) }]);
    }),
  );
}
