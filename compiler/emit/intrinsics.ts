// The operations of compiler/lib/intrinsics.ts.
import { isIndexed } from "../passes/flow/elements.ts";
import { keepObjects, OBJECT, only, STRING } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { MATH } from "../passes/flow/ranges.ts";
import { emitMath } from "./arithmetic.ts";
import { cellOf, dispatch, isAmong } from "./dispatch.ts";
import { elementOf, indexInto, storeElement } from "./elements.ts";
import { emitCopyProperties } from "./fields.ts";
import { emitWritePrimitives } from "./json.ts";
import { requireUnfrozen } from "./objects.ts";
import { allOf, ifElse, lines, not, type Step } from "./step.ts";
import { emitContains, yieldPoint } from "./strings.ts";
import { asInt32, asString, type Value } from "./values.ts";

type Rule = (step: Step, ...args: Value[]) => string;

const hasElements = (object: HeapObject): boolean => object.elements !== undefined;

/** A method can be borrowed by any value, so even the library's own arguments are checked before memory is touched. */
function expect(
  step: Step,
  value: Value,
  expected: string,
  accepts: (object: HeapObject) => boolean,
): { check: string; value: Value } {
  const flow = expected === "string" ? only(value.flow, STRING) : keepObjects(only(value.flow, OBJECT), accepts);
  const isWrong = not(isAmong(step.unit, value, flow));
  const check = step.effect(ifElse(isWrong, `ts_fail_cast(${step.as(value, "value")}, "${expected}", ${step.site});`));
  return { check, value: { ...value, flow } };
}

/** Each rule below is given the C for its first argument, once that is known to be of the right sort. */
function on(
  expected: string,
  accepts: (object: HeapObject) => boolean,
  rule: (step: Step, cell: string, ...args: Value[]) => string,
): Rule {
  return (step, first, ...rest) => {
    const { check, value } = expect(step, first, expected, accepts);
    return lines(check, rule(step, cellOf(step.unit, value), value, ...rest));
  };
}

const onIndexed = (
  rule: (step: Step, cell: string, object: HeapObject, ...args: Value[]) => string,
  accepts = isIndexed,
): Rule =>
  on("array", accepts, (step, cell, array, ...rest) =>
    dispatch(step, array, (object) => rule(step, cell, object as HeapObject, ...rest)),
  );

const onObject = (rule: (step: Step, cell: string, ...args: Value[]) => string): Rule =>
  on(
    "object",
    () => true,
    (step, cell, _object, ...rest) => rule(step, cell, ...rest),
  );

const changing =
  (rule: Rule): Rule =>
  (step, ...args) =>
    lines(requireUnfrozen(step, args[0]), rule(step, ...args));

const resizing = (name: string): Rule =>
  changing(
    on("array", hasElements, (step, cell, _array, ...rest) =>
      step.effect(`${name}(${[cell, ...rest.map((arg) => asInt32(step.unit, arg))].join(", ")});`),
    ),
  );

/** For a question that the analysis either answers with false or leaves open. */
const unlessRuledOut: Rule = (step) => step.computes("1", "bool");

const setLength = changing(
  on("array", hasElements, (step, cell, _array, length) =>
    step.effect(`TS_LENGTH(${cell}) = ${asInt32(step.unit, length)};`),
  ),
);

const stringOfPoint: Rule = (step, point) => yieldPoint(step, asInt32(step.unit, point));

const RULES: Record<string, Rule> = {
  hasElement: onIndexed((step, cell, object, key) => {
    const { code, isInside } = indexInto(step, cell, key);
    return step.computes(allOf(isInside, elementOf(step, cell, object, code).isSet), "bool");
  }),
  elementAt: onIndexed((step, cell, object, index) =>
    step.yields(elementOf(step, cell, object, asInt32(step.unit, index)).value),
  ),
  setElement: changing(
    onIndexed((step, cell, object, index, value) => storeElement(step, cell, object, asInt32(step.unit, index), value)),
  ),
  pushElement: changing(
    onIndexed((step, cell, object, value) => {
      const store = storeElement(step, cell, object, `TS_LENGTH(${cell})`, value);
      return lines(`TS_MAKE_ROOM(${cell});`, store, `TS_LENGTH(${cell})++;`);
    }, hasElements),
  ),
  truncate: setLength,
  takeReserved: setLength,
  dropFirst: resizing("ts_array_drop_first"),
  reserve: resizing("TS_RESERVE"),
  copyElements: changing(
    on("array", hasElements, (step, cell, _target, at, source, from, count) => {
      const { check, value } = expect(step, source, "array", hasElements);
      const [start, offset, length] = [at, from, count].map((arg) => asInt32(step.unit, arg));
      return lines(
        check,
        step.effect(`ts_array_copy(${cell}, ${start}, ${cellOf(step.unit, value)}, ${offset}, ${length});`),
      );
    }),
  ),
  codeUnit: on("string", hasElements, (step, cell, _text, index) =>
    step.computes(`ts_string_unit(${cell}, ${asInt32(step.unit, index)})`, "i32"),
  ),
  contains: on("string", hasElements, (step, _cell, text, part) => emitContains(step, text, part)),
  stringOfUnit: stringOfPoint,
  stringOfPoint,
  remember: (step, _holder, _slot, value) => step.computes(step.as(value, "value"), "value"),
  recall: (step, _holder, _slot, boxed) => step.computes(boxed.code, "value"),
  propertyCount: onObject((step, cell) => step.effect(step.computes(`ts_property_count(${cell})`, "i32"))),
  propertyKey: onObject((step, cell, position) =>
    step.computes(`ts_property_key(${cell}, ${asInt32(step.unit, position)})`, "ref"),
  ),
  propertyValue: onObject((step, cell, position) =>
    step.computes(`ts_property_value(${cell}, ${asInt32(step.unit, position)})`, "value"),
  ),
  writePrimitives: emitWritePrimitives,
  hasOwn: onObject((step, cell, key) =>
    step.computes(`(ts_object_get(${cell}, ${asString(step.unit, key)}) != TS_HOLE_VALUE)`, "bool"),
  ),
  copyProperties: on("object", () => true, emitCopyProperties),
  mayNameMember: unlessRuledOut,
  mayLoseKeys: unlessRuledOut,
  typeName: onObject((step, cell) => step.computes(`ts_type_name(${cell})`, "ref")),
  freeze: onObject((step, cell) => step.effect(`TS_FLAGS_OF(${cell}) |= TS_FLAG_FROZEN;`)),
  isFrozen: onObject((step, cell) => step.computes(`((TS_FLAGS_OF(${cell}) & TS_FLAG_FROZEN) != 0)`, "bool")),
};

export function emitIntrinsic(step: Step, name: string): string {
  return name in MATH ? emitMath(step, name) : RULES[name](step, ...step.args);
}
