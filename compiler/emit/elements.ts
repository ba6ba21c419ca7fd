// Elements of arrays, typed arrays and strings, and properties whose key is computed.
import type { InstructionOf, Member } from "../ir/ir.ts";
import {
  isInBounds,
  isIndexed,
  membersNamedBy,
  VIEW_ELEMENTS,
  type ViewType,
  viewTypeOf,
} from "../passes/flow/elements.ts";
import {
  ANY_TEXT,
  isOnly,
  keepObjects,
  may,
  NAN,
  NULLISH,
  NUMBER,
  OBJECT,
  ofObjects,
  only,
  STRING,
  UNDEFINED,
} from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Slot } from "../passes/layout.ts";
import { invoke } from "./calls.ts";
import { cellOf, dispatch, requirePresent } from "./dispatch.ts";
import { readGlobal, writeGlobal } from "./fields.ts";
import {
  elementCode,
  isPresent,
  MAX_OWN_ELEMENTS,
  ownElementCode,
  requireUnfrozen,
  slotCode,
  stored,
  VIEW_TYPES,
} from "./objects.ts";
import { allOf, ifElse, lines, type Step } from "./step.ts";
import { yieldPoint } from "./strings.ts";
import { asInt32, asNumber, asString, constant, singleton, tight, type Value } from "./values.ts";

export interface Index {
  /** Valid once `isInside` holds. */
  code: string;
  isInside: string;
}

export function indexInto(step: Step, cell: string, key: Value): Index {
  const number = asNumber(step.unit, key.signless ?? key);
  if (number.rep === "i64") return { code: number.code, isInside: `TS_HAS_WIDE_INDEX(${cell}, ${number.code})` };
  const code = number.rep === "i32" ? number.code : `ts_f64_index(${number.code})`;
  return { code, isInside: `TS_HAS_INDEX(${cell}, ${code})` };
}

function viewElement({ unit }: Step, cell: string, type: ViewType, index: string): string {
  return `TS_${unit.sharedViewTypes.has(type) ? "" : "SOLE_"}VIEW_ELEMENT(${type}, ${cell}, ${index})`;
}

/** The element, and the condition that it is not a hole. */
export function elementOf(
  step: Step,
  cell: string,
  object: HeapObject,
  index: string,
  isTuple = false,
): { value: Value; isSet: string } {
  const layout = step.unit.layouts.of(object);
  const { elements } = layout;
  if (elements) {
    const own = ownElementCode(cell, layout, index);
    const value = stored(isTuple ? own : elementCode(cell, elements.rep, index), elements.rep, step.flow);
    return { value, isSet: elements.hasHoles ? isPresent(value) : "1" };
  }
  const type = viewTypeOf(object);
  const rep = type === "uint32" ? "i64" : type.startsWith("float") ? "f64" : "i32";
  const code = `(${rep === "f64" ? "double" : `ts_${rep}`})${viewElement(step, cell, type, index)}`;
  return { value: { code, rep, flow: VIEW_ELEMENTS[type] }, isSet: "1" };
}

export function storeElement(step: Step, cell: string, object: HeapObject, index: string, value: Value): string {
  const { elements } = step.unit.layouts.of(object);
  if (elements) return step.effect(`${elementCode(cell, elements.rep, index)} = ${step.as(value, elements.rep)};`);
  const type = viewTypeOf(object);
  const number = step.as(asNumber(step.unit, value), "f64");
  const code =
    type === "clamped" ? `ts_clamp_u8(${number})` : type.startsWith("float") ? number : asInt32(step.unit, value);
  return step.effect(`${viewElement(step, cell, type, index)} = (${VIEW_TYPES[type]})${code};`);
}

/** Tries the methods and accessors that the key can name before the object's own properties. */
function withMembers(step: Step, object: HeapObject, ownProperty: string): string {
  const { unit, instance, instruction } = step;
  const [target, key, value] = step.args;
  const use = (name: string, { method, getter, setter, global }: Member): string => {
    const accessor = value ? setter : getter;
    const owners = keepObjects(
      only(target.flow, OBJECT),
      (other) => other.class === object.class && other.kind === object.kind,
    );
    if (accessor)
      return invoke(step, unit.world.callee(instance, instruction, accessor, undefined), {
        receiver: { ...target, flow: owners },
        args: value ? [value] : [],
      });
    if (global) return value ? writeGlobal(step, global, value, false) : readGlobal(step, global);
    if (value) return step.fail("TYPE", `Cannot assign to read only property '${name}'`);
    return step.yields(
      method ? singleton(unit, ofObjects([unit.world.functionObject(method)])) : constant(unit, undefined),
    );
  };
  return membersNamedBy(object, key.flow, instruction).reduce(
    (otherwise, [name, member]) =>
      ifElse(`ts_string_equals(${asString(unit, key)}, ${unit.literals.mark(name)})`, use(name, member), otherwise),
    ownProperty,
  );
}

/** The object's table, if every object that the access reaches keeps all its properties in one. */
function soleTable({ unit, args }: Step, cell: string, object: HeapObject): string | undefined {
  const layouts = args[0].flow.objects.filter((other) => !isIndexed(other)).map((other) => unit.layouts.of(other));
  const areRecords = layouts.every(({ overflow, slots }) => overflow && !slots.some(({ isListed }) => isListed));
  return areRecords ? slotCode(cell, unit.layouts.of(object).overflow as Slot) : undefined;
}

const isNumeric = ({ flow }: Value): boolean => isOnly(flow, NUMBER | UNDEFINED);

export function emitGetIndex(step: Step, instruction: InstructionOf<"getIndex">): string {
  const { unit } = step;
  const { missing } = instruction;
  const [target, key] = step.args;
  const cell = cellOf(unit, target);
  const isBounded = isInBounds(unit.world, target.flow, key.flow, instruction);
  // Such an array's elements never leave its own cell, which saves a load.
  const isTuple = target.flow.objects.every(
    ({ initialLength, mayGrow, mayShrink }) =>
      initialLength > 0 && initialLength <= MAX_OWN_ELEMENTS && !mayGrow && !mayShrink,
  );
  const rejectsUndefined = missing === "throw" || (missing === "nan" && !may(step.flow, UNDEFINED));
  const absent = (): string => {
    if (missing === "throw") return step.effect(`ts_fail_cast(TS_VALUE_UNDEFINED, "number", ${step.site});`);
    return may(step.flow, UNDEFINED)
      ? step.yields(constant(unit, undefined))
      : may(step.flow, NAN)
        ? step.yields(constant(unit, Number.NaN))
        : "";
  };
  const lookedUp = (lookUp: string): string => {
    if (!rejectsUndefined) return step.computes(`ts_or_undefined(${lookUp})`, "value");
    const test = ifElse("(found != TS_VALUE_UNDEFINED)", step.computes("found", "value"), absent());
    return lines("{", `ts_value found = ts_or_undefined(${lookUp});`, test, "}");
  };
  if (isOnly(target.flow, STRING) && isBounded && isNumeric(key))
    return yieldPoint(step, `ts_string_unit(${cell}, ${indexInto(step, cell, key).code})`);
  const read = dispatch(step, target, (receiver) => {
    if (typeof receiver === "number" && receiver !== STRING) return absent();
    if (typeof receiver !== "number" && !isIndexed(receiver)) {
      const table = soleTable(step, cell, receiver);
      const [getter, holder] = table ? ["ts_overflow_get", table] : ["ts_object_get", cell];
      return withMembers(step, receiver, lookedUp(`${getter}(${holder}, ${asString(unit, key)})`));
    }
    if (!isNumeric(key)) return lookedUp(`ts_indexed_get(${cell}, ${tight(unit, key)})`);
    const index = indexInto(step, cell, key);
    const isInside = isBounded ? "1" : index.isInside;
    if (typeof receiver === "number") {
      return ifElse(
        isInside,
        step.yields({ code: `ts_string_at(${cell}, ${index.code})`, rep: "ref", flow: ANY_TEXT }),
        absent(),
      );
    }
    const { value, isSet } = elementOf(step, cell, receiver, index.code, isTuple);
    const isDefined = rejectsUndefined && (value.rep === "ref" || value.rep === "value") ? `(${value.code} != 0)` : "1";
    return ifElse(allOf(isInside, isSet, isDefined), step.yields(value), absent());
  });
  if (isOnly(target.flow, STRING | NULLISH) && isNumeric(key)) step.result = { ...step.result, isSharedUnit: true };
  return lines(requirePresent(step, target, "an element"), read);
}

export function emitSetIndex(step: Step): string {
  const { unit } = step;
  const [target, key, value] = step.args;
  const cell = cellOf(unit, target);
  const write = dispatch(step, target, (receiver) => {
    if (typeof receiver === "number") return step.fail("TYPE", "Cannot assign to an element of a primitive value");
    if (!isIndexed(receiver)) {
      const table = soleTable(step, cell, receiver);
      const [setter, holder] = table ? ["ts_overflow_set", `&${table}`] : ["ts_object_set", cell];
      const store = `${setter}(${holder}, ${asString(unit, key)}, ${step.as(value, "value")});`;
      return withMembers(step, receiver, step.effect(store));
    }
    if (!isNumeric(key))
      return step.effect(`ts_indexed_set(${cell}, ${tight(unit, key)}, ${step.as(value, "value")});`);
    const index = indexInto(step, cell, key);
    const store = storeElement(step, cell, receiver, index.code, value);
    if (!receiver.elements) return ifElse(index.isInside, store);
    return lines(ifElse(`!${index.isInside}`, `ts_array_extend(${cell}, ${index.code}, ${step.site});`), store);
  });
  return lines(requirePresent(step, target, "an element"), requireUnfrozen(step, target), write);
}

export function emitDelete(step: Step): string {
  const [target, key] = step.args;
  const removal = `ts_delete(${step.as(target, "value")}, ${asString(step.unit, key)});`;
  return lines(requirePresent(step, target, "an element"), step.effect(removal));
}
