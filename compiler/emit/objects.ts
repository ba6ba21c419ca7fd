// Making objects, and reaching their slots.
import { HIDDEN, type InstructionOf } from "../ir/ir.ts";
import { viewTypeOf } from "../passes/flow/elements.ts";
import { constantOf, type Flow, may, NUMBER } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { captureName } from "../passes/flow/properties.ts";
import { type Layout, SIZES, type Slot } from "../passes/layout.ts";
import type { Rep } from "../passes/representations.ts";
import { cellOf } from "./dispatch.ts";
import { lines, type Step } from "./step.ts";
import { comment } from "./symbols.ts";
import { byWord, heldBy, STORED_TYPES, type Value } from "./values.ts";

export const VIEW_TYPES = {
  int8: "signed char",
  uint8: "unsigned char",
  clamped: "unsigned char",
  int16: "short",
  uint16: "unsigned short",
  int32: "ts_i32",
  uint32: "ts_u32",
  float32: "float",
  float64: "double",
};

/** As many of the largest elements as TS_MAX_OWN_ROOM holds. */
export const MAX_OWN_ELEMENTS = 12;

/** From this many constants on, a table is smaller than a store for each. */
const MIN_TABLE_LENGTH = 6;

/** A longer run without branches is a table of data, and inlining its allocations would only stall the C compiler. */
const MAX_INLINING_BLOCK = 300;

/** The number of members that TS_PLACES declares. */
const NAMED_FIELDS = 24;

export function slotCode(cell: string, { rep, offset }: Slot): string {
  const positions = offset.map((bytes, word) => bytes / SIZES[rep][word]);
  if (Math.max(...positions) < NAMED_FIELDS) return `TS_FIELD(${rep}, ${cell}, ${positions.join(", ")})`;
  return `TS_SLOT(${STORED_TYPES[rep]}, ${cell}, ${byWord(offset)})`;
}

export function repCode(rep: Rep, hasHoles: boolean): string {
  return rep === "i32" && !hasHoles ? "TS_REP_FULL_I32" : `TS_REP_${rep.toUpperCase()}`;
}

function holeOf(rep: Rep): string {
  return `TS_HOLE_${rep.toUpperCase()}`;
}

export function isPresent({ code, rep }: Value): string {
  return rep === "f64" ? `!ts_is_hole_f64(${code})` : `(${code} != ${holeOf(rep)})`;
}

/** A place in the heap, holding the part of `flow` that it can. */
export function stored(code: string, rep: Rep, flow: Flow): Value {
  return { code, rep, flow: heldBy(rep, flow) };
}

export function elementCode(array: string, rep: Rep, index: string): string {
  return `TS_ELEMENT(${rep}, ${array}, ${index})`;
}

/** An element of an array that has not outgrown its own cell. */
export function ownElementCode(array: string, { elements, size }: Layout, index: string): string {
  return `TS_OWN_ELEMENT(${elements?.rep}, ${array}, ${byWord(size)}, ${index})`;
}

export function storeField(step: Step, cell: string, layout: Layout, name: string, value: Value): string {
  const place = layout.places.get(name);
  if (place?.kind === "slot")
    return `${slotCode(cell, place)} = ${step.as(value, place.rep)}; ${comment(name.replace(HIDDEN, ""))}`;
  if (place?.kind !== "overflow") return "";
  return `ts_overflow_set(&${slotCode(cell, layout.overflow as Slot)}, ${step.unit.literals.mark(name)}, ${step.as(value, "value")});`;
}

export function requireUnfrozen(step: Step, value: Value): string {
  const mayBeFrozen = value.flow.objects.some((object) => object.mayBeFrozen);
  return mayBeFrozen ? step.effect(`ts_require_unfrozen(${step.as(value, "value")}, ${step.site});`) : "";
}

export function allocate(step: Step, target: string, object: HeapObject, capacity = "0"): string {
  const { type, size, elements, slots } = step.unit.layouts.of(object);
  const macro = step.instruction.block.instructions.length > MAX_INLINING_BLOCK ? "TS_COMPACT_NEW" : "TS_NEW";
  const shape = `${type}, ${byWord(size)}${elements ? `, ${repCode(elements.rep, elements.hasHoles)}, ${capacity}` : ""}`;
  const onHeap = `${macro}${elements ? "_ARRAY" : ""}(${shape})`;
  // At a call the room is for the result, and not for the array of a rest parameter.
  const room = step.instruction.op === "call" || step.instruction.op === "getField" ? undefined : step.room;
  const inRoom = room && `${elements ? "ts_array_renew" : "ts_renew"}(${room.code}, ${shape})`;
  const creation = room?.isCertain ? inRoom : room ? `${room.code} ? ${inRoom} : ${onHeap}` : onHeap;
  const absent = slots.filter(({ name, isOptional }) => isOptional && !object.fields.get(name)?.isInitial);
  return lines(
    `${target} = ${creation}; ${comment(object.name || object.kind)}`,
    object.isView && `TS_FLAGS_OF(${target}) = ${Object.keys(VIEW_TYPES).indexOf(viewTypeOf(object))};`,
    ...absent.map((slot) => `${slotCode(target, slot)} = ${holeOf(slot.rep)};`),
  );
}

function isTabular({ flow }: Value, rep: Rep): boolean {
  const known = constantOf(flow);
  return (
    known !== undefined &&
    (rep === "ref" || rep === "i32" || (rep !== "value" && may(flow, NUMBER) && Number.isFinite(known.value)))
  );
}

export function allocateArray(step: Step, target: string, object: HeapObject, items: Value[]): string {
  const layout = step.unit.layouts.of(object);
  const rep = layout.elements?.rep as Rep;
  const slotOf = (index: string): string =>
    items.length <= MAX_OWN_ELEMENTS ? ownElementCode(target, layout, index) : elementCode(target, rep, index);
  const codes = items.map((item) => step.as(item, rep));
  const creation = allocate(step, target, object, `${items.length}`);
  if (items.length >= MIN_TABLE_LENGTH && items.every((item) => isTabular(item, rep))) {
    const table = `  static const ${STORED_TYPES[rep]} table[] = {${codes.map((code, position) => (position % 8 === 0 ? `\n    ${code}` : ` ${code}`)).join(",")}};`;
    return lines(
      creation,
      "{",
      step.unit.asInitializer(table),
      `  ts_array_fill(${target}, table, ${items.length});`,
      "}",
    );
  }
  const stores = codes.map((code, position) => `${slotOf(`${position}`)} = ${code};`);
  return `${creation}\n${stores.join("\n")}${items.length > 0 ? `\nTS_LENGTH(${target}) = ${items.length};` : ""}`.trimEnd();
}

export function emitCreation(
  step: Step,
  creation: InstructionOf<"newObject" | "newArray" | "newInstance" | "newClosure">,
): string {
  const [object] = step.flow.objects;
  const target = cellOf(step.unit, step.result);
  if (creation.op === "newArray") return allocateArray(step, target, object, step.args);
  const layout = step.unit.layouts.of(object);
  const nameOf = (position: number): string =>
    creation.op === "newObject" ? creation.keys[position] : captureName(position);
  const stores = step.args.map((arg, position) => storeField(step, target, layout, nameOf(position), arg));
  return lines(allocate(step, target, object), stores.filter((store) => store).join("\n"));
}
