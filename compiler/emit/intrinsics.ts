// The operations of compiler/lib/intrinsics.ts.

import {
  ALWAYS,
  allOf,
  assign,
  binary,
  call,
  compare,
  ifElse,
  literal,
  NOTHING,
  named,
  not,
  run,
  sequence,
} from "../low/build.ts";
import type { Code, Expression } from "../low/nodes.ts";
import type { RuntimeName } from "../low/runtime.ts";
import { hasDynamic } from "../passes/flow/copying.ts";
import { isIndexed } from "../passes/flow/elements.ts";
import { keepObjects, LENGTH, OBJECT, only, STRING } from "../passes/flow/flow.ts";
import type { HeapObject } from "../passes/flow/heap.ts";
import { MATH } from "../passes/flow/ranges.ts";
import { emitMath, type MathName } from "./arithmetic.ts";
import { mayBeBigInt, plainKey } from "./bigints.ts";
import { emitCopyProperties } from "./copying.ts";
import { cellOf, dispatch, isAmong } from "./dispatch.ts";
import { emitDispatch } from "./dynamic-calls.ts";
import { elementOf, indexInto, isDense, storeElement } from "./elements.ts";
import { emitWritePrimitives } from "./json.ts";
import { holeOf, requireUnfrozen } from "./objects.ts";
import { packedSources } from "./sources.ts";
import type { Step } from "./step.ts";
import { emitContains, yieldPoint } from "./strings.ts";
import { asInt32, convert, tight, type Value } from "./values.ts";

type Rule = (step: Step, ...args: Value[]) => Code;

const FROZEN = named("TS_FLAG_FROZEN", "i32");

const flagsOf = (cell: Expression): Expression => call("TS_FLAGS_OF", cell);
const hasElements = (object: HeapObject): boolean => object.elements !== undefined;

/** A method can be borrowed by any value, so even the library's own arguments are checked before memory is touched. */
function expect(
  step: Step,
  value: Value,
  expected: string,
  accepts: (object: HeapObject) => boolean,
): { check: Code; value: Value } {
  const flow = expected === "string" ? only(value.flow, STRING) : keepObjects(only(value.flow, OBJECT), accepts);
  const isWrong = not(isAmong(step.emitter, value, flow));
  const check = step.effect(ifElse(isWrong, step.failCast(value, expected)));
  return { check, value: { ...value, flow } };
}

/** Each rule below is given the cell of its first argument, once that is known to be of the right sort. */
function on(
  expected: string,
  accepts: (object: HeapObject) => boolean,
  rule: (step: Step, cell: Expression, ...args: Value[]) => Code,
): Rule {
  return (step, first, ...rest) => {
    const { check, value } = expect(step, first, expected, accepts);
    return sequence(check, rule(step, cellOf(value), value, ...rest));
  };
}

const onIndexed = (
  rule: (step: Step, cell: Expression, object: HeapObject, ...args: Value[]) => Code,
  accepts = isIndexed,
): Rule =>
  on("array", accepts, (step, cell, array, ...rest) =>
    dispatch(step, array, (object) => rule(step, cell, object as HeapObject, ...rest)),
  );

const onObject = (rule: (step: Step, cell: Expression, ...args: Value[]) => Code): Rule =>
  on(
    "object",
    () => true,
    (step, cell, _object, ...rest) => rule(step, cell, ...rest),
  );

const changing =
  (rule: Rule): Rule =>
  (step, ...args) =>
    sequence(requireUnfrozen(step, args[0]), rule(step, ...args));

const mayBeSparse = ({ flow }: Value): boolean => flow.objects.some((object) => object.mayBeSparse);

function bySparseness(object: HeapObject, cell: Expression, dense: Code, sparse: () => Code): Code {
  return object.mayBeSparse ? ifElse(isDense(cell), dense, sparse()) : dense;
}

const sparseElement = (cell: Expression, index: Value): Expression => call("ts_sparse_get", cell, tight(index));

const storeSparsely = (step: Step, cell: Expression, index: Expression, value: Value): Code =>
  step.effect(run("ts_sparse_set", cell, call("ts_box_i32", index), convert(value, "value")));

const resizing = (name: RuntimeName, sparseName = name): Rule =>
  changing(
    on("array", hasElements, (step, cell, array, ...rest) =>
      step.effect(run(mayBeSparse(array) ? sparseName : name, cell, ...rest.map(asInt32))),
    ),
  );

/** For a question that the analysis either answers with false or leaves open. */
const unlessRuledOut: Rule = (step) => step.computes(ALWAYS, "bool");

const setLength = changing(
  on("array", hasElements, (step, cell, array, length) => {
    const plain = assign(call("TS_LENGTH", cell), asInt32(length));
    return step.effect(
      mayBeSparse(array) ? ifElse(isDense(cell), plain, run("ts_array_set_length", cell, asInt32(length))) : plain,
    );
  }),
);

const describe: Rule = (step, object) =>
  hasDynamic(object.flow)
    ? onObject((_, cell) => step.effect(run("ts_dynamic_describe", cell)))(step, object)
    : NOTHING;

const stringOfPoint: Rule = (step, point) => yieldPoint(step, asInt32(point));

const RULES: Record<string, Rule> = {
  hasElement: onIndexed((step, cell, object, key) => {
    const { code, isInside } = indexInto(step, cell, key);
    const dense = step.computes(allOf(isInside, elementOf(step, cell, object, code).isSet), "bool");
    return bySparseness(object, cell, dense, () =>
      step.computes(compare(sparseElement(cell, key), "!=", holeOf("value")), "bool"),
    );
  }),
  nextElement: (step, array, index) => {
    const sparse = keepObjects(only(array.flow, OBJECT), (object) => object.mayBeSparse);
    const skips = allOf(isAmong(step.emitter, array, sparse), not(isDense(cellOf(array))));
    const next = { code: call("ts_sparse_next", cellOf(array), asInt32(index)), rep: "i32" as const, flow: LENGTH };
    return ifElse(skips, step.yields(next), step.yields(index));
  },
  elementAt: onIndexed((step, cell, object, index) =>
    bySparseness(object, cell, step.yields(elementOf(step, cell, object, asInt32(index)).value), () =>
      step.computes(sparseElement(cell, index), "value"),
    ),
  ),
  setElement: changing(
    onIndexed((step, cell, object, index, value) =>
      bySparseness(object, cell, storeElement(step, cell, object, asInt32(index), value), () =>
        storeSparsely(step, cell, asInt32(index), value),
      ),
    ),
  ),
  pushElement: changing(
    onIndexed((step, cell, object, value) => {
      const length = call("TS_LENGTH", cell);
      const store = storeElement(step, cell, object, length, value);
      const dense = sequence(run("TS_MAKE_ROOM", cell), store, assign(length, binary(length, "+", 1)));
      return bySparseness(object, cell, dense, () => storeSparsely(step, cell, length, value));
    }, hasElements),
  ),
  truncate: setLength,
  takeReserved: setLength,
  dropFirst: resizing("ts_array_drop_first", "ts_sparse_drop_first"),
  reserve: resizing("TS_RESERVE"),
  copyElements: changing(
    on("array", hasElements, (step, cell, target, at, source, from, count) => {
      const { check, value } = expect(step, source, "array", hasElements);
      const [start, offset, length] = [at, from, count].map(asInt32);
      return sequence(
        check,
        step.effect(
          run(
            mayBeSparse(target) || mayBeSparse(value) ? "ts_sparse_copy" : "ts_array_copy",
            cell,
            start,
            cellOf(value),
            offset,
            length,
          ),
        ),
      );
    }),
  ),
  codeUnit: on("string", hasElements, (step, cell, _text, index) =>
    step.computes(call("ts_string_unit", cell, asInt32(index)), "i32"),
  ),
  contains: on("string", hasElements, (step, _cell, text, part) => emitContains(step, text, part)),
  stringOfUnit: stringOfPoint,
  stringOfPoint,
  remember: (step, _holder, _slot, value) => step.computes(convert(value, "value"), "value"),
  recall: (step, _holder, _slot, boxed) => step.computes(boxed.code, "value"),
  propertyCount: onObject((step, cell) => step.effect(step.computes(call("ts_property_count", cell), "i32"))),
  propertyKey: onObject((step, cell, position) =>
    step.computes(call("ts_property_key", cell, asInt32(position)), "ref"),
  ),
  propertyValue: onObject((step, cell, position) =>
    step.computes(call("ts_property_value", cell, asInt32(position)), "value"),
  ),
  release: (step, value) => step.computes(convert(value, "value"), "value"),
  addProxy: () => NOTHING,
  mayHaveProxies: unlessRuledOut,
  anyValue: (step, boxed) => step.computes(boxed.code, "value"),
  anyHeldValue: (step, boxed) => step.computes(boxed.code, "value"),
  dispatch: emitDispatch,
  writePrimitives: emitWritePrimitives,
  enumerableKey: onObject((step, cell, position) =>
    step.computes(call("ts_enumerable_key", cell, asInt32(position)), "ref"),
  ),
  storedKey: onObject((step, cell, position) => step.computes(call("ts_stored_key", cell, asInt32(position)), "ref")),
  listedKey: (step, _object, key) => step.yields(key),
  declaredKey: onObject((step, cell, position) =>
    step.computes(call("ts_declared_key", cell, asInt32(position)), "ref"),
  ),
  givenAttributes: onObject((step, cell, key) =>
    step.computes(call("ts_given_attributes", cell, tight(plainKey(key))), "i32"),
  ),
  describe,
  holdOnlyStrings: describe,
  showLifetimes: () => NOTHING,
  lengthOf: on("array", isIndexed, (step, cell) => step.computes(call("TS_LENGTH", cell), "i32")),
  copyProperties: on("object", () => true, emitCopyProperties),
  mayIntercept: unlessRuledOut,
  mayLoseKeys: unlessRuledOut,
  mayBeTrue: unlessRuledOut,
  showsPrototype: unlessRuledOut,
  changesLength: () => NOTHING,
  typeName: onObject((step, cell) => step.computes(call("ts_type_name", cell), "ref")),
  packedSources: (step) => step.computes(literal(packedSources(step.emitter)), "ref"),
  freeze: onObject((step, cell) => step.effect(assign(flagsOf(cell), binary(flagsOf(cell), "|", FROZEN)))),
  isFrozen: onObject((step, cell) => step.computes(compare(binary(flagsOf(cell), "&", FROZEN), "!=", 0), "bool")),
};

export function emitIntrinsic(step: Step, name: string): Code {
  if (!(name in MATH)) return RULES[name](step, ...step.args);
  const code = emitMath(step, name as MathName);
  return step.args.some(mayBeBigInt) ? step.effect(code) : code;
}
