// Named properties and global variables.
import { type Global, HIDDEN, type InstructionOf, type IrFunction, isHiddenName } from "../ir/ir.ts";
import { isIndexed } from "../passes/flow/elements.ts";
import { EMPTY, isEmpty, joinAll, LENGTH, may, OBJECT, ofObjects, only, STRING } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { flowOfReceivers, lookUp, type Receiver, receiversOf } from "../passes/flow/properties.ts";
import { isSingleton, listedSlots, type Place, type Slot } from "../passes/layout.ts";
import { repOf } from "../passes/representations.ts";
import { invoke } from "./calls.ts";
import { cellOf, dispatch, isAmong, requirePresent } from "./dispatch.ts";
import { isPresent, requireUnfrozen, slotCode, stored, storeField } from "./objects.ts";
import { ifElse, lines, type Step } from "./step.ts";
import { comment } from "./symbols.ts";
import { asNumber, constant, singleton, type Value } from "./values.ts";

function requireInitialized(step: Step, global: Global): string {
  const { unit, instance, instruction } = step;
  if (!unit.earlyReads.isEarly(instance, instruction, global)) return "";
  return ifElse(
    `!${unit.datum(global, true)}`,
    step.fail("REFERENCE", `Cannot access '${global.name}' before initialization`),
  );
}

export function readGlobal(step: Step, global: Global): string {
  const { flow } = step.unit.world.global(global);
  return lines(
    requireInitialized(step, global),
    step.yields({ code: step.unit.datum(global), rep: repOf(flow), flow }),
  );
}

export function writeGlobal(step: Step, global: Global, value: Value, initializes: boolean): string {
  const { unit } = step;
  const { flow, readers } = unit.world.global(global);
  const store = readers && !isSingleton(flow) && `${unit.datum(global)} = ${step.as(value, repOf(flow))};`;
  const flag = initializes && unit.earlyReads.flagged.has(global) && `${unit.datum(global, true)} = 1;`;
  return step.effect(lines(requireInitialized(step, global), store, flag));
}

/** Undefined for a property that the object never has. */
function placeOf(step: Step, object: HeapObject, name: string): Place | undefined {
  const { places, overflow } = step.unit.layouts.of(object);
  return places.get(name) ?? (overflow && { kind: "overflow" });
}

function overflowLookUp(step: Step, cell: string, object: HeapObject, name: string, how: "get" | "read"): string {
  return `ts_overflow_${how}(${slotCode(cell, step.unit.layouts.of(object).overflow as Slot)}, ${step.unit.literals.mark(name)})`;
}

export function readField(step: Step, cell: string, object: HeapObject, name: string): string {
  const place = placeOf(step, object, name);
  const absent = (): string => step.yields(constant(step.unit, undefined));
  if (step.isSettled || place?.kind === "nowhere") return "";
  if (!place) return absent();
  if (place.kind === "constant") return step.yields(singleton(step.unit, place.flow));
  if (place.kind === "overflow") return step.computes(overflowLookUp(step, cell, object, name, "read"), "value");
  const value = stored(slotCode(cell, place), place.rep, step.flow);
  const load = step.yields(value) && `${step.yields(value)} ${comment(name.replace(HIDDEN, ""))}`;
  return place.isOptional ? ifElse(isPresent(value), load, absent()) : load;
}

function callAccessor(step: Step, accessor: IrFunction, name: string, args: Value[]): string {
  const { unit, instance, instruction } = step;
  const [receiver] = step.args;
  const sharesIt = (other: Receiver): boolean => Object.values(lookUp(unit.world, other, name)).includes(accessor);
  const flow = flowOfReceivers(receiver.flow, receiversOf(receiver.flow).filter(sharesIt));
  return invoke(step, unit.world.callee(instance, instruction, accessor, undefined), {
    receiver: { ...receiver, flow },
    args,
  });
}

export function emitGetField(step: Step, { name, forCall }: InstructionOf<"getField">): string {
  const { unit } = step;
  const [value] = step.args;
  const cell = cellOf(unit, value);
  const read = dispatch(step, value, (receiver) => {
    const property = lookUp(unit.world, receiver, name);
    switch (property.kind) {
      case "field":
        return readField(step, cell, property.object, name);
      case "method":
        return step.yields(
          forCall
            ? constant(unit, undefined)
            : singleton(unit, ofObjects([unit.world.functionObject(property.function)])),
        );
      case "accessor":
        return property.getter ? callAccessor(step, property.getter, name, []) : step.yields(constant(unit, undefined));
      case "global":
        return readGlobal(step, property.global);
      case "length":
        return step.yields({ code: `TS_LENGTH(${cell})`, rep: "i32", flow: LENGTH });
      case "known":
        return step.yields(singleton(unit, property.flow));
    }
  });
  return lines(requirePresent(step, value, name), read);
}

export function emitSetField(step: Step, name: string): string {
  const { unit } = step;
  const [target, value] = step.args;
  const cell = cellOf(unit, target);
  const write = dispatch(step, target, (receiver) => {
    if (typeof receiver === "number") return step.fail("TYPE", `Cannot create property '${name}' on a primitive value`);
    const property = lookUp(unit.world, receiver, name);
    if (property.kind === "field") return step.effect(storeField(step, cell, unit.layouts.of(receiver), name, value));
    if (property.kind === "global") return writeGlobal(step, property.global, value, false);
    if (property.kind === "accessor" && property.setter) return callAccessor(step, property.setter, name, [value]);
    if (property.kind !== "length" || !receiver.elements)
      return step.fail("TYPE", `Cannot assign to read only property '${name}'`);
    const length = asNumber(unit, value);
    return step.effect(
      `ts_array_set_length(${cell}, ${length.rep === "i32" ? length.code : `ts_f64_index(${step.as(length, "f64")})`});`,
    );
  });
  // Private fields, and the state of a built-in object, stay writable in a frozen object.
  const isFreezable = !isHiddenName(name) && !step.instruction.site.source.isLibrary;
  return lines(requirePresent(step, target, name), isFreezable && requireUnfrozen(step, target), write);
}

export function emitHas(step: Step, name: string): string {
  const { unit } = step;
  const [value] = step.args;
  const objects = { ...value, flow: only(value.flow, OBJECT) };
  const cell = cellOf(unit, value);
  const presence = (object: HeapObject): string => {
    const place =
      lookUp(unit.world, object, name).kind === "field" ? placeOf(step, object, name) : { kind: "nowhere" as const };
    if (place?.kind === "overflow") return `(${overflowLookUp(step, cell, object, name, "get")} != TS_HOLE_VALUE)`;
    return place?.kind === "slot" && place.isOptional
      ? isPresent(stored(slotCode(cell, place), place.rep, EMPTY))
      : place
        ? "1"
        : "0";
  };
  const answer = isEmpty(objects.flow)
    ? ""
    : dispatch(step, objects, (object) => step.computes(presence(object as HeapObject), "bool"));
  if (!may(value.flow, ~OBJECT)) return answer;
  return ifElse(
    isAmong(unit, value, objects.flow),
    answer,
    step.fail("TYPE", `Cannot use 'in' operator to search for '${name}' in a primitive value`),
  );
}

/** Past this many, a loop in the runtime is smaller than a copy of each property. */
const MAX_DIRECT_COPIES = 16;

export function emitCopyProperties(step: Step, cell: string, target: Value, source: Value): string {
  const { unit } = step;
  if (!may(source.flow, OBJECT | STRING)) return "";
  const targets = new Set(target.flow.objects.map((object) => unit.layouts.of(object)));
  const [layout] = targets;
  const sources = [...new Set(source.flow.objects.map((object) => unit.layouts.of(object)))];
  const listed = sources.flatMap(listedSlots);
  const isFixed =
    sources.every(({ overflow, example }) => !overflow && !isIndexed(example)) && !may(source.flow, STRING);
  const isDirect =
    isFixed &&
    targets.size === 1 &&
    !isIndexed(layout.example) &&
    listed.length <= MAX_DIRECT_COPIES &&
    listed.every(({ name }) => layout.places.has(name));
  if (!isDirect) return step.effect(`ts_object_assign(${cell}, ${step.as(source, "value")});`);
  const objects = { ...source, flow: only(source.flow, OBJECT) };
  const copy = (slot: Slot): string => {
    const flow = joinAll(source.flow.objects.map(({ fields }) => fields.get(slot.name)?.flow ?? EMPTY));
    const value = stored(slotCode(cellOf(unit, source), slot), slot.rep, flow);
    return ifElse(slot.isOptional ? isPresent(value) : "1", storeField(step, cell, layout, slot.name, value));
  };
  const copies = dispatch(step, objects, (object) =>
    lines(...listedSlots(unit.layouts.of(object as HeapObject)).map(copy)),
  );
  return step.effect(lines(requireUnfrozen(step, target), ifElse(isAmong(unit, source, objects.flow), copies)));
}
