// Elements of arrays, typed arrays and strings, and properties whose key is computed.

import type { InstructionOf } from "../ir/ir.ts";
import {
  ALWAYS,
  addressOf,
  allOf,
  assign,
  call,
  cast,
  compare,
  declare,
  ifElse,
  NEVER,
  NOTHING,
  named,
  not,
  run,
  scope,
  sequence,
} from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import { isInBounds, isIndexed, VIEW_ELEMENTS, type ViewType, viewTypeOf } from "../passes/flow/elements.ts";
import {
  ANY_TEXT,
  BIGINT,
  constantOf,
  FRACTION,
  isEmpty,
  isOnly,
  may,
  NAN,
  NULLISH,
  NUMBER,
  OBJECT,
  STRING,
  UNDEFINED,
} from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import {
  beyondStorage,
  fixedName,
  mayNamePrototype,
  reachesPrototypes,
  refusesKey,
  searchOf,
} from "../passes/flow/keyed.ts";
import { membersOf } from "../passes/flow/members.ts";
import type { Receiver } from "../passes/flow/receivers.ts";
import { SEALED } from "../passes/flow/stores.ts";
import type { Slot } from "../passes/layout.ts";
import { cellOf, dispatch, requirePresent } from "./dispatch.ts";
import { emitGetField, emitSetField, ifObject, searchStart } from "./fields.ts";
import {
  elementCode,
  holeOf,
  isPresent,
  MAX_OWN_ELEMENTS,
  ownElementCode,
  requireUnfrozen,
  slotCode,
  stored,
  VIEW_C_TYPES,
} from "./objects.ts";
import type { Step } from "./step.ts";
import { yieldPoint } from "./strings.ts";
import { asInt32, asNumber, asString, constant, convert, tight, type Value } from "./values.ts";

export interface Index {
  /** Valid once `isInside` holds. */
  code: Expression;
  isInside: Expression;
}

export function indexInto({ isHot }: Step, cell: Expression, key: Value): Index {
  const index = asNumber(key.signless ?? key);
  const wide = (code: Expression): Index => ({ code, isInside: call("TS_HAS_WIDE_INDEX", cell, code) });
  if (index.rep === "i64") return wide(index.code);
  if (index.rep === "f64" && isHot && !may(index.flow, FRACTION)) return wide(call("ts_whole_index", index.code));
  const code = index.rep === "i32" ? index.code : call("ts_f64_index", index.code);
  return { code, isInside: call("TS_HAS_INDEX", cell, code) };
}

/** The index that a key of any sort stands for if it is a number. Otherwise it is negative. */
export function indexOfKey(key: Value): Expression {
  if (key.rep === "value") return call("ts_value_index", key.code);
  return key.rep === "i32" ? key.code : call("ts_f64_index", convert(key, "f64"));
}

function viewElement({ emitter }: Step, cell: Expression, type: ViewType, index: Expression): Expression {
  const macro = emitter.sharedViewTypes.has(type) ? "TS_VIEW_ELEMENT" : "TS_SOLE_VIEW_ELEMENT";
  return call(macro, named(type, VIEW_C_TYPES[type]), cell, index);
}

const isFloat = (type: ViewType): boolean => type === "float32" || type === "float64";
const holdsBigInts = (type: ViewType): boolean => may(VIEW_ELEMENTS[type], BIGINT);

/** The element, and the condition that it is not a hole. */
export function elementOf(
  step: Step,
  cell: Expression,
  object: HeapObject,
  index: Expression,
  isTuple = false,
): { value: Value; isSet: Expression } {
  const layout = step.emitter.layouts.of(object);
  const { elements } = layout;
  if (elements) {
    const code = isTuple ? ownElementCode(cell, layout, index) : elementCode(cell, elements.rep, index);
    const value = stored(code, elements.rep, step.flow);
    return { value, isSet: elements.hasHoles ? isPresent(value) : ALWAYS };
  }
  const type = viewTypeOf(object);
  if (holdsBigInts(type))
    return {
      value: { code: call("ts_bigint_load", cell, index), rep: "ref", flow: VIEW_ELEMENTS[type] },
      isSet: ALWAYS,
    };
  if (type === "float16")
    return { value: { code: call("ts_half_load", cell, index), rep: "f64", flow: VIEW_ELEMENTS[type] }, isSet: ALWAYS };
  const rep = type === "uint32" ? "i64" : isFloat(type) ? "f64" : "i32";
  const isLittle = step.emitter.layouts.littleEndian.has(object);
  const code = cast(
    rep,
    isLittle
      ? call("TS_LITTLE_LOAD", named(type, VIEW_C_TYPES[type]), cell, index)
      : viewElement(step, cell, type, index),
  );
  return { value: { code, rep, flow: VIEW_ELEMENTS[type] }, isSet: ALWAYS };
}

export function storeElement(step: Step, cell: Expression, object: HeapObject, index: Expression, value: Value): Code {
  const { elements } = step.emitter.layouts.of(object);
  if (elements) return step.effect(assign(elementCode(cell, elements.rep, index), convert(value, elements.rep)));
  const type = viewTypeOf(object);
  if (holdsBigInts(type)) {
    const bigInt = isOnly(value.flow, BIGINT) ? cellOf(value) : call("ts_to_bigint", convert(value, "value"));
    return step.effect(run("ts_bigint_store", cell, index, bigInt));
  }
  const double = convert(asNumber(value), "f64");
  if (type === "float16") return step.effect(run("ts_half_store", cell, index, double));
  const code = type === "clamped" ? call("ts_clamp_u8", double) : isFloat(type) ? double : asInt32(value);
  const element = cast(VIEW_C_TYPES[type], code);
  if (step.emitter.layouts.littleEndian.has(object))
    return step.effect(run("TS_LITTLE_STORE", named(type, VIEW_C_TYPES[type]), cell, index, element));
  return step.effect(assign(viewElement(step, cell, type, index), element));
}

/** A key as a string or a symbol. */
export function asKey(key: Value): Expression {
  if (!may(key.flow, OBJECT | NUMBER) || constantOf(key.flow)) return asString(key);
  return isOnly(key.flow, OBJECT | STRING) ? convert(key, "ref") : call("ts_to_key", tight(key));
}

/** Gives an object's table, if every object that the access reaches keeps all its properties in one. */
function soleTables({ emitter, args }: Step, cell: Expression): (object: HeapObject) => Expression | undefined {
  const areRecords = args[0].flow.objects.every((other) => {
    const { overflow, slots } = emitter.layouts.of(other);
    return isIndexed(other) || (overflow && !slots.some(({ isListed }) => isListed));
  });
  return (object) => (areRecords ? slotCode(cell, emitter.layouts.of(object).overflow as Slot) : undefined);
}

export const isDense = (array: Expression): Expression => not(call("TS_IS_SPARSE", array));

const isNumeric = ({ flow }: Value): boolean => isOnly(flow, NUMBER | UNDEFINED);

/** A key that may be anything is mostly a number where it meets elements, so hot code tries that in place. */
function likelyIndex(step: Step, cell: Expression, receiver: Receiver, key: Value): Index | undefined {
  if (!step.isHot || typeof receiver === "number" || !isIndexed(receiver) || !may(key.flow, NUMBER)) return undefined;
  const code = indexOfKey(key);
  return { code, isInside: allOf(call("TS_HAS_INDEX", cell, code), receiver.mayBeSparse ? isDense(cell) : ALWAYS) };
}

export function emitGetIndex(step: Step, instruction: InstructionOf<"getIndex">): Code {
  const { emitter } = step;
  const { missing, reach } = instruction;
  const [target, key] = step.args;
  const name = fixedName(key.flow);
  if (name !== undefined) return emitGetField(step, { name, reach });
  const cell = cellOf(target);
  const isBounded = isInBounds(emitter.world, target.flow, key.flow, instruction);
  // Such an array's elements never leave its own cell, which saves a load.
  const isTuple = target.flow.objects.every(
    ({ initialLength, mayGrow, mayShrink }) =>
      initialLength > 0 && initialLength <= MAX_OWN_ELEMENTS && !mayGrow && !mayShrink,
  );
  const rejectsUndefined = missing === "throw" || (missing === "nan" && !may(step.flow, UNDEFINED));
  const absent = (): Code => {
    if (missing === "throw") return step.effect(step.failCast(constant(undefined), "number"));
    return may(step.flow, UNDEFINED)
      ? step.yields(constant(undefined))
      : may(step.flow, NAN)
        ? step.yields(constant(Number.NaN))
        : NOTHING;
  };
  // The key here may have become any string for a BigInt, which can still name only a number.
  const sought = step.instance.flowOf(instruction.args[1]);
  const search = searchOf(emitter.world, sought, instruction);
  const mayInherit = (receiver: Receiver): boolean =>
    !isEmpty(beyondStorage(emitter.world, receiver, sought, reach, search));
  const lookedUp = (receiver: Receiver, own: Expression): Code => {
    const found = named("found", "value");
    const searches = mayInherit(receiver);
    if (!searches && !rejectsUndefined) return step.computes(call("ts_or_undefined", own), "value");
    const start = searchStart(step, cell, receiver);
    const further =
      reach === "own"
        ? call("ts_declared", start, asKey(key))
        : call(
            typeof receiver === "number" ? "ts_find_inherited" : "ts_find_unstored",
            start,
            asKey(key),
            named(`TS_KEY_${search.origin}`, "i32"),
          );
    const isDefined = rejectsUndefined ? compare(found, "!=", convert(constant(undefined), "value")) : ALWAYS;
    return scope(
      declare(found, own),
      searches ? step.effect(ifElse(compare(found, "==", holeOf("value")), assign(found, further))) : NOTHING,
      assign(found, call("ts_or_undefined", found)),
      ifElse(isDefined, step.computes(found, "value"), absent()),
    );
  };
  if (isOnly(target.flow, STRING) && isBounded && isNumeric(key))
    return yieldPoint(step, call("ts_string_unit", cell, indexInto(step, cell, key).code));
  const soleTable = soleTables(step, cell);
  const read = dispatch(step, target, (receiver) => {
    if (typeof receiver === "number" && receiver !== STRING) return lookedUp(receiver, holeOf("value"));
    if (typeof receiver !== "number" && !isIndexed(receiver)) {
      const table = soleTable(receiver);
      return lookedUp(receiver, call(table ? "ts_overflow_get" : "ts_object_get", table ?? cell, asKey(key)));
    }
    const isSparse = typeof receiver !== "number" && receiver.mayBeSparse;
    const byAnyKey = (): Code =>
      lookedUp(receiver, call(isSparse ? "ts_sparse_get" : "ts_indexed_get", cell, tight(key)));
    if (!isNumeric(key) || reachesPrototypes(receiver, key.flow)) {
      const index = likelyIndex(step, cell, receiver, key);
      if (!index || rejectsUndefined) return byAnyKey();
      const { value, isSet } = elementOf(step, cell, receiver as HeapObject, index.code);
      return ifElse(allOf(index.isInside, isSet), step.yields(value), byAnyKey());
    }
    const index = indexInto(step, cell, key);
    const isInside = isBounded ? ALWAYS : index.isInside;
    if (typeof receiver === "number") {
      const code = call("ts_string_at", cell, index.code);
      return ifElse(isInside, step.yields({ code, rep: "ref", flow: ANY_TEXT }), absent());
    }
    const { value, isSet } = elementOf(step, cell, receiver, index.code, isTuple);
    const isChecked = rejectsUndefined && (value.rep === "ref" || value.rep === "value");
    const isDefined = isChecked ? compare(value.code, "!=", 0) : ALWAYS;
    const isFound = step.likely(allOf(isSet, isDefined));
    if (!isSparse) return ifElse(allOf(isInside, isFound), step.yields(value), absent());
    const isStored = allOf(index.isInside, isDense(cell));
    return step.isHot && !mayInherit(receiver)
      ? ifElse(isStored, ifElse(isFound, step.yields(value), absent()), byAnyKey())
      : ifElse(allOf(isStored, isFound), step.yields(value), byAnyKey());
  });
  if (isOnly(target.flow, STRING | NULLISH) && isNumeric(key)) step.result = { ...step.result, isSharedUnit: true };
  return sequence(requirePresent(step, target, "an element"), read);
}

export function emitSetIndex(step: Step, { reach, isSloppy }: InstructionOf<"setIndex">): Code {
  const { world } = step.emitter;
  const [target, key, value] = step.args;
  const name = fixedName(key.flow);
  if (name !== undefined) return emitSetField(step, { name, reach, isSloppy });
  const cell = cellOf(target);
  const soleTable = soleTables(step, cell);
  const write = dispatch(step, target, (receiver) => {
    if (typeof receiver === "number" || receiver.class?.primitive)
      return isSloppy ? NOTHING : step.fail("TYPE", "Cannot assign to an element of a primitive value");
    if (refusesKey(receiver, key.flow)) return step.fail("TYPE", SEALED);
    if (!isIndexed(receiver) || !isNumeric(key)) {
      const table = isIndexed(receiver) ? undefined : soleTable(receiver);
      const boxed = convert(value, "value");
      const store = isIndexed(receiver)
        ? run(receiver.mayBeSparse ? "ts_sparse_set" : "ts_indexed_set", cell, tight(key), boxed)
        : run(table ? "ts_overflow_set" : "ts_object_set", table ? addressOf(table) : cell, asKey(key), boxed);
      const isSkipped = mayNamePrototype(world, receiver, key.flow, reach)
        ? call("TS_SKIPS_STORE", asKey(key), boxed)
        : NEVER;
      const byAnyKey = step.effect(ifElse(not(isSkipped), store));
      const index = likelyIndex(step, cell, receiver, key);
      return index ? ifElse(index.isInside, storeElement(step, cell, receiver, index.code, value), byAnyKey) : byAnyKey;
    }
    const index = indexInto(step, cell, key);
    const store = storeElement(step, cell, receiver, index.code, value);
    if (!receiver.elements) return ifElse(index.isInside, store);
    if (receiver.mayBeSparse)
      return ifElse(
        allOf(index.isInside, isDense(cell)),
        store,
        run("ts_sparse_set", cell, tight(key), convert(value, "value")),
      );
    return sequence(ifElse(not(index.isInside), run("ts_array_extend", cell, index.code, step.site)), store);
  });
  return sequence(requirePresent(step, target, "an element"), reach !== "own" && requireUnfrozen(step, target), write);
}

export function emitHasIndex(step: Step, { reach }: InstructionOf<"hasIndex">): Code {
  const [target, key] = step.args;
  const cell = cellOf(target);
  const isPresentIn = (object: HeapObject): Expression => {
    if (reach !== "own" && reachesPrototypes(object, key.flow)) return call("ts_has", cell, tight(key));
    if (object.mayBeSparse && (isNumeric(key) || reach === "own"))
      return compare(call("ts_sparse_get", cell, tight(key)), "!=", holeOf("value"));
    if (isIndexed(object) && isNumeric(key)) {
      const { code, isInside } = indexInto(step, cell, key);
      return allOf(isInside, elementOf(step, cell, object, code).isSet);
    }
    if (reach !== "own") return call("ts_has", cell, tight(key));
    if (membersOf(object).size > 0) return compare(call("ts_given_attributes", cell, tight(key)), ">=", 0);
    return compare(
      isIndexed(object) ? call("ts_indexed_get", cell, tight(key)) : call("ts_object_get", cell, asKey(key)),
      "!=",
      holeOf("value"),
    );
  };
  return ifObject(step, target, (objects) =>
    dispatch(step, objects, (object) => step.computes(isPresentIn(object as HeapObject), "bool")),
  );
}

export function emitDelete(step: Step): Code {
  const [target, key] = step.args;
  const removal = dispatch(step, target, (receiver) => {
    if (typeof receiver !== "number" && refusesKey(receiver, key.flow)) return step.fail("TYPE", SEALED);
    const hasMembers = typeof receiver !== "number" && receiver.hasDeletions && receiver.listedMembers.size > 0;
    return hasMembers
      ? run("ts_delete_member", cellOf(target), asKey(key))
      : run("ts_delete", convert(target, "value"), asKey(key));
  });
  return sequence(requirePresent(step, target, "an element"), step.effect(removal));
}
