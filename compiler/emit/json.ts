// JSON.stringify by type: straight code for the fields of a layout that hold only primitives.
import { BOOLEAN, EMPTY, type Flow, isOnly, joinAll, NULL, NUMBER, STRING } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Layout, Slot } from "../passes/layout.ts";
import { cellOf, dispatch } from "./dispatch.ts";
import { slotCode, stored } from "./objects.ts";
import { indent, lines, type Step } from "./step.ts";
import { cString } from "./symbols.ts";
import { slotsInKeyOrder } from "./tables.ts";
import { asInt32, type Value } from "./values.ts";

/** With more types than this, only the general code is used, which is smaller. */
const MAX_LAYOUTS = 24;
const PLAIN_NAME = /^[\w$ -]{1,64}$/;

export function emitWritePrimitives(step: Step, builder: Value, object: Value, position: Value): string {
  const { unit } = step;
  const [text, cell, start] = [cellOf(unit, builder), cellOf(unit, object), asInt32(unit, position)];
  const layouts = new Set(object.flow.objects.map((each) => unit.layouts.of(each)));
  if (unit.isLarge || layouts.size > MAX_LAYOUTS) return step.computes(start, "i32");
  const flowOf = (layout: Layout, { name }: Slot): Flow => {
    const holders = object.flow.objects.filter((each) => unit.layouts.of(each) === layout);
    return joinAll(holders.map(({ fields }) => fields.get(name)?.flow ?? EMPTY));
  };
  const write = (layout: Layout, slot: Slot): string | undefined => {
    const flow = flowOf(layout, slot);
    if (slot.isOptional || !PLAIN_NAME.test(slot.name) || !isOnly(flow, STRING | NUMBER | BOOLEAN | NULL))
      return undefined;
    const value = stored(slotCode(cell, slot), slot.rep, flow);
    const key = `"${slot.name}":`;
    return lines(
      `ts_json_write_ascii(${text}, ${cString(key)}, ${key.length});`,
      isOnly(flow, STRING)
        ? `ts_json_write_string(${text}, ${step.as(value, "ref")});`
        : `ts_json_write_primitive(${text}, ${step.as(value, "value")});`,
      `ts_builder_append_unit(${text}, ',');`,
    );
  };
  const stopAt = (end: number | string): string => `${step.computes(`${end}`, "i32")}\nbreak;`;
  return step.effect(
    dispatch(step, object, (each) => {
      const layout = unit.layouts.of(each as HeapObject);
      const writes = layout.overflow ? [] : slotsInKeyOrder(layout).map((slot) => write(layout, slot));
      // Each case falls through to the next, up to a field that needs the general code.
      const arms = writes.map(
        (code, at) => code && `case ${at}:\n${indent(lines(code, !writes[at + 1] && stopAt(at + 1)))}`,
      );
      if (!writes.some((code) => code)) return step.computes(start, "i32");
      return `switch (${start}) {\n${lines(...arms)}\ndefault:\n${indent(stopAt(start))}\n}`;
    }),
  );
}
