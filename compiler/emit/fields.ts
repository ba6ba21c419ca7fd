// Properties whose name is known. Each follows the route that passes/flow/lookup.ts found.

import type { IrFunction, Key } from "../ir/ir.ts";
import { displayName, isHiddenName, PROTOTYPE } from "../ir/names.ts";
import {
  ALWAYS,
  anyOf,
  call,
  declare,
  ifElse,
  NEVER,
  NOTHING,
  named,
  not,
  noted,
  run,
  scope,
  sequence,
} from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import { EMPTY, isEmpty, LENGTH, may, OBJECT, only, UNDEFINED, VOID } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import type { Property } from "../passes/flow/lookup.ts";
import { lookUp } from "../passes/flow/lookup.ts";
import type { Read } from "../passes/flow/properties.ts";
import { flowOfName, getterOn, heldOn, routeOf } from "../passes/flow/properties.ts";
import { impliedPrototype } from "../passes/flow/prototypes.ts";
import type { Receiver } from "../passes/flow/receivers.ts";
import { receiversOf } from "../passes/flow/receivers.ts";
import type { Store, Write } from "../passes/flow/stores.ts";
import { planStore } from "../passes/flow/stores.ts";
import type { Place, Slot } from "../passes/layout.ts";
import { invoke } from "./calls.ts";
import { cellOf, dispatch, isAmong, requirePresent } from "./dispatch.ts";
import { isPresent, repCode, requireUnfrozen, slotCode, staticCell, stored, storeField } from "./objects.ts";
import { sizingOf } from "./sizing.ts";
import type { Step } from "./step.ts";
import { asNumber, constant, convert, singleton, type Value } from "./values.ts";

/** Undefined for a property that the object never has. */
function placeOf(step: Step, object: HeapObject, name: string): Place | undefined {
  const { places, overflow } = step.emitter.layouts.of(object);
  return places.get(name) ?? (overflow && { kind: "overflow" });
}

export function keyOfName({ emitter }: Step, name: string): Expression {
  return singleton(flowOfName(emitter.world, name)).code;
}

function inOverflow(step: Step, cell: Expression, object: HeapObject, name: string, how: "get" | "read"): Expression {
  return call(
    `ts_overflow_${how}_name`,
    slotCode(cell, step.emitter.layouts.of(object).overflow as Slot),
    keyOfName(step, name),
  );
}

/** `otherwise` is for a field that is absent. Without it the result is undefined. */
export function readField(step: Step, cell: Expression, object: HeapObject, name: string, otherwise?: Code): Code {
  const place = placeOf(step, object, name);
  const absent = otherwise ?? step.yields(constant(undefined));
  if (!place) return absent;
  if (place.kind === "nowhere") return NOTHING;
  if (place.kind === "constant") return step.yields(singleton(place.flow));
  if (place.kind === "overflow" && !otherwise)
    return step.computes(inOverflow(step, cell, object, name, "read"), "value");
  if (place.kind === "overflow") {
    const found = stored(named("found", "value"), "value", step.flow);
    return scope(
      declare(found.code, inOverflow(step, cell, object, name, "get")),
      ifElse(isPresent(found), step.yields(found), absent),
    );
  }
  const value = stored(slotCode(cell, place), place.rep, step.flow);
  const load = noted(step.yields(value), displayName(name));
  return place.isOptional ? ifElse(step.likely(isPresent(value)), load, absent) : load;
}

function isStored(step: Step, cell: Expression, object: HeapObject, name: string): Expression {
  const place = placeOf(step, object, name);
  if (place?.kind === "overflow") return isPresent(stored(inOverflow(step, cell, object, name, "get"), "value", EMPTY));
  if (place?.kind === "slot" && place.isOptional) return isPresent(stored(slotCode(cell, place), place.rep, EMPTY));
  return place ? ALWAYS : NEVER;
}

/** The cell of a holder on a route, given the cell that the route has reached. */
function holderCell(cell: Expression, receiver: Receiver, holder: HeapObject): Expression {
  return holder.isStatic && holder !== receiver ? staticCell(holder) : cell;
}

function prototypeCell(step: Step, cell: Expression, receiver: Receiver, holder: HeapObject): Expression {
  return slotCode(holderCell(cell, receiver, holder), placeOf(step, holder, PROTOTYPE) as Slot);
}

/** Where C starts a search. A primitive's starts at its prototype. */
export function searchStart({ emitter }: Step, cell: Expression, receiver: Receiver): Expression {
  return typeof receiver === "number" ? staticCell(impliedPrototype(emitter.world, receiver) as HeapObject) : cell;
}

function callAccessor(step: Step, accessor: IrFunction, receiver: Value, args: Value[]): Code {
  const { emitter, instance, instruction } = step;
  return invoke(step, emitter.world.callee(instance, instruction, accessor, undefined), { receiver, args });
}

function readOnRoute(step: Step, read: Read, receiver: Receiver, self: Value): Code {
  const { world } = step.emitter;
  const whole = routeOf(world, receiver, read);
  const follow = (route: Property, cell: Expression): Code => {
    switch (route.kind) {
      case "field": {
        const { holder, field, otherwise } = route;
        const rest =
          otherwise && otherwise.kind !== "absent" ? follow(otherwise, holderCell(cell, receiver, holder)) : undefined;
        return step.isSettled && !rest?.length
          ? NOTHING
          : readField(step, holderCell(cell, receiver, holder), holder, field.name, rest);
      }
      case "inherited":
        return follow(route.property, prototypeCell(step, cell, receiver, route.holder));
      case "length":
        return step.yields({ code: call("TS_LENGTH", cell), rep: "i32", flow: LENGTH });
      case "foreign":
        return step.fail(
          "TYPE",
          `Cannot read private member ${displayName(read.name)} from an object whose class did not declare it`,
        );
      case "dynamic":
        return NOTHING;
      case "search": {
        const key = call("ts_box_ref", keyOfName(step, read.name));
        const found = call(read.reach === "own" ? "ts_find_own" : "ts_find", searchStart(step, cell, receiver), key);
        return step.computes(call("ts_or_undefined", found), "value");
      }
      default: {
        const getter = getterOn(route, read);
        if (getter) return callAccessor(step, getter, self, []);
        // The call that follows finds such a method by the receiver's type.
        const isLeftToCall = read.forCall && route === whole && route.kind === "method";
        return step.yields(singleton(isLeftToCall ? VOID : heldOn(world, receiver, read, route)));
      }
    }
  };
  return follow(whole, cellOf(step.args[0]));
}

export function emitGetField(step: Step, read: Read): Code {
  const [value] = step.args;
  const code = dispatch(step, value, (receiver, self) => readOnRoute(step, read, receiver, self));
  return sequence(requirePresent(step, value, read.name), code);
}

function writeField(
  step: Step,
  write: Write,
  object: HeapObject,
  { field, mustExist }: Store & { kind: "field" },
): Code {
  const [cell, value] = [cellOf(step.args[0]), step.args[step.args.length - 1]];
  const layout = step.emitter.layouts.of(object);
  const isSetLater = write.defines === "placeholder" && !may(field.flow, UNDEFINED);
  if (isSetLater && layout.places.get(field.name)?.kind !== "overflow") return NOTHING;
  const store = step.effect(storeField(step, cell, layout, field.name, value));
  if (field.name === PROTOTYPE && object.isDynamic) return sequence(run("ts_dynamic_touch", cell), store);
  if (!mustExist) return store;
  const refusal = step.fail(
    "TYPE",
    `Cannot write private member ${displayName(field.name)} to an object whose class did not declare it`,
  );
  return ifElse(isStored(step, cell, object, field.name), store, refusal);
}

function writeLength(step: Step, cell: Expression, array: HeapObject, value: Value): Code {
  const { instruction, emitter } = step;
  const length = asNumber(value);
  const count = length.rep === "i32" ? length.code : call("ts_f64_index", convert(length, "f64"));
  const { elements } = emitter.layouts.of(array);
  const isNew = step.isHot && elements?.hasHoles && sizingOf(instruction.args[0]) === instruction;
  const isDone = isNew ? call("ts_array_start_holes", cell, repCode(elements.rep, true), count) : NEVER;
  const general = run(array.mayBeSparse ? "ts_sparse_set_length" : "ts_array_set_length", cell, count);
  return step.effect(ifElse(not(isDone), general));
}

export function emitSetField(step: Step, write: Write): Code {
  const [target, value] = [step.args[0], step.args[step.args.length - 1]];
  // Private fields, and the state of a built-in object, stay writable in a frozen object.
  const unfrozen =
    isHiddenName(write.name) || write.isInternal || write.reach === "own" ? NOTHING : requireUnfrozen(step, target);
  const runsSetter = receiversOf(target.flow).some(
    (receiver) => planStore(step.emitter.world, receiver, write).kind === "setter",
  );
  const code = dispatch(step, target, (receiver, self) => {
    const store = planStore(step.emitter.world, receiver, write);
    if (store.kind === "refused") return step.fail("TYPE", store.message);
    if (store.kind === "ignored") return NOTHING;
    if (store.kind === "setter") return callAccessor(step, store.setter, self, [value]);
    if (store.kind === "field")
      return sequence(runsSetter && unfrozen, writeField(step, write, receiver as HeapObject, store));
    return sequence(runsSetter && unfrozen, writeLength(step, cellOf(target), receiver as HeapObject, value));
  });
  return sequence(requirePresent(step, target, write.name), !runsSetter && unfrozen, code);
}

/** Runs `answer` for an object, and throws as `in` does for anything else. */
export function ifObject(step: Step, value: Value, answer: (objects: Value) => Code): Code {
  const objects = { ...value, flow: only(value.flow, OBJECT) };
  const code = isEmpty(objects.flow) ? NOTHING : answer(objects);
  if (!may(value.flow, ~OBJECT)) return code;
  return ifElse(
    isAmong(step.emitter, value, objects.flow),
    code,
    step.fail("TYPE", "Cannot use 'in' operator to search in a primitive value"),
  );
}

export function emitHas(step: Step, key: Key): Code {
  const [value] = step.args;
  const isFound = (route: Property, cell: Expression, receiver: Receiver): Expression => {
    if (route.kind === "inherited")
      return isFound(route.property, prototypeCell(step, cell, receiver, route.holder), receiver);
    if (route.kind === "search") return call("ts_has", cell, call("ts_box_ref", keyOfName(step, key.name)));
    if (route.kind !== "field" || !route.otherwise)
      return route.kind === "absent" || route.kind === "foreign" ? NEVER : ALWAYS;
    const holder = holderCell(cell, receiver, route.holder);
    return anyOf(isStored(step, holder, route.holder, route.field.name), isFound(route.otherwise, holder, receiver));
  };
  return ifObject(step, value, (objects) =>
    dispatch(step, objects, (object) =>
      step.computes(isFound(lookUp(step.emitter.world, object, key), cellOf(value), object), "bool"),
    ),
  );
}
