// Joining strings.
import { ANY_STRING, constantOf, may, only, STRING } from "../passes/flow/flow.ts";
import { cellOf, isAmong } from "./dispatch.ts";
import { anyOf, ifElse, lines, type Step } from "./step.ts";
import { asString, type Value } from "./values.ts";

export function emitConcat(step: Step): string {
  const parts = step.args.map((arg) => asString(step.unit, arg));
  if (parts.length < 3)
    return step.computes(parts.length === 1 ? parts[0] : `ts_string_concat(${parts.join(", ")})`, "ref");
  const stores = parts.map((part, position) => `  parts[${position}] = ${part};`);
  return lines(
    "{",
    `  ts_string *parts[${parts.length}];`,
    ...stores,
    `  ${step.computes(`ts_string_join(${parts.length}, parts)`, "ref")}`,
    "}",
  );
}

/** Yields the string of one code point. Most users take the number instead. */
export function yieldPoint(step: Step, point: string): string {
  step.result = { ...step.result, isSharedUnit: true, point: step.point };
  step.ifUsed = step.computes(`ts_string_of_point(${step.point})`, "ref");
  return `${step.point} = ${point};`;
}

const MAX_LISTED_UNITS = 70;

export function emitContains(step: Step, text: Value, part: Value): string {
  const { unit } = step;
  const sought = asString(unit, part);
  const search = step.computes(`(ts_string_find(${cellOf(unit, text)}, ${sought}, 0) >= 0)`, "bool");
  const known = constantOf(text.flow)?.value;
  if (unit.isLarge || typeof known !== "string" || known.length > MAX_LISTED_UNITS) return search;
  const units = [...new Set(known.split(""))].map((each) => `(unit == ${each.charCodeAt(0)})`);
  const listed = lines(`ts_i32 unit = ts_string_unit(${sought}, 0);`, step.computes(anyOf(...units), "bool"));
  return units.length === 0 ? search : ifElse(`(TS_LENGTH(${sought}) == 1)`, listed, search);
}

export function emitAppend(step: Step): string {
  const [first, ...rest] = step.args;
  const { code } = step.result;
  const append = (part: Value, position: number): string => {
    const text = position === 0 ? asString(step.unit, first) : code;
    const known = constantOf(part.flow)?.value;
    const point = typeof known === "string" && known.length === 1 ? known.charCodeAt(0) : part.point;
    if (point !== undefined) return `${code} = ts_string_append_point(${text}, ${point});`;
    const mayBeUnit = known === undefined && may(part.flow, STRING);
    return `${code} = ts_string_append${mayBeUnit ? "" : "_general"}(${text}, ${asString(step.unit, part)});`;
  };
  return lines(...rest.map(append));
}

export function seal(step: Step, value: Value): string {
  if (!(value.flow.kinds & ANY_STRING)) return "";
  const isString = isAmong(step.unit, value, only(value.flow, STRING));
  return step.effect(ifElse(isString, `ts_string_seal(${cellOf(step.unit, value)});`));
}
