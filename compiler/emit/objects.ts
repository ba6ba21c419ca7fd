// Making objects, and reaching their slots.

import type { InstructionOf } from "../ir/ir.ts";
import { displayName, PROTOTYPE } from "../ir/names.ts";
import { MAX_OWN_ROOM, NAMED_FIELDS } from "../lib/constants.ts";
import {
  addressOf,
  assign,
  byWord,
  call,
  cast,
  compare,
  conditional,
  declare,
  NOTHING,
  named,
  not,
  noted,
  type Operand,
  run,
  scope,
  sequence,
  table,
} from "../low/build.ts";
import type { Code, CType, Expression } from "../low/nodes.ts";
import { type ViewType, viewTypeOf } from "../passes/flow/elements.ts";
import { constantOf, type Flow, may, NUMBER, ofObjects } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { captureName, flowOfName } from "../passes/flow/properties.ts";
import { mayBeAccessor } from "../passes/flow/storage.ts";
import { type Layout, SIZES, type Slot } from "../passes/layout.ts";
import type { Rep } from "../passes/representations.ts";
import { cellOf } from "./dispatch.ts";
import type { Emitter } from "./emitter.ts";
import type { Step } from "./step.ts";
import { convert, heldBy, isWhole, singleton, storedType, type Value } from "./values.ts";

export const VIEW_C_TYPES: Record<ViewType, CType> = {
  int8: "int8",
  uint8: "uint8",
  clamped: "uint8",
  int16: "int16",
  uint16: "uint16",
  int32: "i32",
  uint32: "u32",
  float16: "uint16",
  float32: "f32",
  float64: "f64",
  bigint64: "i64",
  biguint64: "i64",
};

/** How many elements of any representation an array can keep in its own cell. */
export const MAX_OWN_ELEMENTS = MAX_OWN_ROOM / Math.max(...Object.values(SIZES).flat());

/** From this many constants on, a table is smaller than a store for each. */
const MIN_TABLE_LENGTH = 6;

/** A longer run without branches is a table of data, and inlining its allocations would only stall the C compiler. */
const MAX_INLINING_BLOCK = 300;

/** The word by which a macro is told a representation. */
const wordFor = (rep: Rep): Expression => named(rep, storedType(rep));

export function slotCode(cell: Expression, { rep, offset }: Slot): Expression {
  const positions = offset.map((bytes, word) => bytes / SIZES[rep][word]);
  if (Math.max(...positions) < NAMED_FIELDS) return call("TS_FIELD", wordFor(rep), cell, ...positions);
  return call("TS_SLOT", wordFor(rep), cell, byWord(offset));
}

export function repCode(rep: Rep, hasHoles: boolean): Expression {
  return named(rep === "i32" && !hasHoles ? "TS_REP_FULL_I32" : `TS_REP_${rep.toUpperCase()}`, "i32");
}

export function holeOf(rep: Rep): Expression {
  return named(`TS_HOLE_${rep.toUpperCase()}`, rep);
}

export function isPresent({ code, rep }: Value): Expression {
  return rep === "f64" ? not(call("ts_is_hole_f64", code)) : compare(code, "!=", holeOf(rep));
}

/** A field or element, holding the part of `flow` that it can. */
export function stored(code: Expression, rep: Rep, flow: Flow): Value {
  return { code, rep, flow: heldBy(rep, flow) };
}

export function elementCode(array: Expression, rep: Rep, index: Operand): Expression {
  return call("TS_ELEMENT", wordFor(rep), array, index);
}

/** An element of an array that has not outgrown its own cell. */
export function ownElementCode(array: Expression, { elements, size }: Layout, index: Operand): Expression {
  return call("TS_OWN_ELEMENT", wordFor(elements?.rep as Rep), array, byWord(size), index);
}

export const staticCell = (object: HeapObject): Expression => singleton(ofObjects([object])).code;

export function storeField(
  { emitter }: Pick<Step, "emitter">,
  cell: Expression,
  layout: Layout,
  name: string,
  value: Value,
): Code {
  const place = layout.places.get(name);
  if (place?.kind === "slot") return noted(assign(slotCode(cell, place), convert(value, place.rep)), displayName(name));
  if (place?.kind !== "overflow") return NOTHING;
  const overflow = addressOf(slotCode(cell, layout.overflow as Slot));
  const key = singleton(flowOfName(emitter.world, name)).code;
  return run("ts_overflow_set_name", overflow, key, convert(value, "value"));
}

export function requireUnfrozen(step: Step, value: Value): Code {
  const mayBeFrozen = value.flow.objects.some((object) => object.mayBeFrozen);
  return mayBeFrozen ? step.effect(run("ts_require_unfrozen", convert(value, "value"), step.site)) : NOTHING;
}

/** Puts the hole in each slot whose property the object does not start with. */
export function markAbsent({ layouts }: Emitter, cell: Expression, object: HeapObject): Code {
  const absent = layouts
    .of(object)
    .slots.filter(
      ({ name, isOptional, isListed }) =>
        isOptional && ((isListed && object.isDynamic) || !object.fields.get(name)?.isInitial),
    );
  return absent.flatMap((slot) => assign(slotCode(cell, slot), holeOf(slot.rep)));
}

/** Gives a new function the prototype object that some code asks it for. */
function addPrototypeObject(step: Step, cell: Expression, closure: HeapObject): Code {
  const { emitter } = step;
  const flow = closure.births?.get("prototype");
  if (!flow) return NOTHING;
  const [prototype] = flow.objects;
  const code = named("prototype", "ref");
  return scope(
    declare(code),
    allocate(step, code, prototype),
    [...(prototype.births ?? [])].flatMap(([name, birth]) =>
      storeField(
        step,
        code,
        emitter.layouts.of(prototype),
        name,
        name === "constructor" ? { code: cell, rep: "ref", flow: step.flow } : singleton(birth),
      ),
    ),
    storeField(step, cell, emitter.layouts.of(closure), "prototype", { code, rep: "ref", flow }),
  );
}

export function allocate(step: Step, target: Expression, object: HeapObject, capacity = 0): Code {
  const { type, size, elements } = step.emitter.layouts.of(object);
  const macro = step.instruction.block.instructions.length > MAX_INLINING_BLOCK ? "TS_COMPACT_NEW" : "TS_NEW";
  const shape = [type, byWord(size), ...(elements ? [repCode(elements.rep, elements.hasHoles), capacity] : [])];
  let creation = call(elements ? `${macro}_ARRAY` : macro, ...shape);
  const { expectedLength } = step;
  if (elements && expectedLength && isWhole(expectedLength.rep) && macro === "TS_NEW")
    creation = call(
      "ts_array_new_for",
      ...shape.slice(0, -1),
      cast("u32", convert(expectedLength, expectedLength.rep)),
    );
  // At a call the room is for the result, and not for the array of a rest parameter.
  const room = step.instruction.op === "call" || step.instruction.op === "getField" ? undefined : step.room;
  if (room) {
    const inRoom = call(elements ? "ts_array_renew" : "ts_renew", room.code, ...shape);
    creation = room.isCertain ? inRoom : conditional(room.code, inRoom, creation);
  }
  return sequence(
    noted(assign(target, creation), object.name || object.kind),
    object.isView && assign(call("TS_FLAGS_OF", target), named(`TS_${viewTypeOf(object).toUpperCase()}`, "i32")),
    step.emitter.layouts.littleEndian.has(object) && run("TS_MAKE_LITTLE", target),
    object.isDynamic && object.inheritsElements && run("ts_dynamic_describe", target),
    markAbsent(step.emitter, target, object),
  );
}

function isTabular({ flow }: Value, rep: Rep): boolean {
  const known = constantOf(flow);
  return (
    known !== undefined &&
    (rep === "ref" || rep === "i32" || (rep !== "value" && may(flow, NUMBER) && Number.isFinite(known.value)))
  );
}

export function allocateArray(step: Step, target: Expression, object: HeapObject, items: Value[]): Code {
  const layout = step.emitter.layouts.of(object);
  const rep = layout.elements?.rep as Rep;
  const slotOf = (index: number): Expression =>
    items.length <= MAX_OWN_ELEMENTS ? ownElementCode(target, layout, index) : elementCode(target, rep, index);
  const codes = items.map((item) => convert(item, rep));
  const creation = allocate(step, target, object, items.length);
  if (items.length >= MIN_TABLE_LENGTH && items.every((item) => isTabular(item, rep))) {
    const source = named("table", storedType(rep));
    return sequence(
      creation,
      scope(table(source, codes, "static"), run("ts_array_fill", target, source, items.length)),
    );
  }
  const stores = codes.flatMap((code, position) => assign(slotOf(position), code));
  return sequence(creation, stores, items.length > 0 && assign(call("TS_LENGTH", target), items.length));
}

export function emitCreation(
  step: Step,
  creation: InstructionOf<"newObject" | "newArray" | "newInstance" | "newClosure">,
): Code {
  const [object] = step.flow.objects;
  const target = cellOf(step.result);
  if (creation.op === "newArray") return allocateArray(step, target, object, step.args);
  const layout = step.emitter.layouts.of(object);
  const nameOf = (position: number): string =>
    creation.op === "newObject" ? creation.keys[position] : captureName(position);
  const stores =
    creation.op === "newInstance"
      ? step.args.slice(1).flatMap((prototype) => storeField(step, target, layout, PROTOTYPE, prototype))
      : step.args.flatMap((arg, position) => storeField(step, target, layout, nameOf(position), arg));
  const isDescribed = object.isDynamic && step.args.some(({ flow }) => mayBeAccessor(flow));
  return sequence(
    allocate(step, target, object),
    isDescribed && run("ts_dynamic_describe", target),
    stores,
    addPrototypeObject(step, target, object),
  );
}
