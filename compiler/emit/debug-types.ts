// Describes the program's types for targets/debugger/tsc2c.py, which finds the text in a debug build's memory.
import { displayName, HIDDEN, isHiddenName, isPrivateName } from "../ir/names.ts";
import * as constants from "../lib/constants.ts";
import type { Layout, Layouts } from "../passes/layout.ts";

/** A variable that a closure assigns lives in an object with this field. */
const BOXED_VALUE = `${HIDDEN}value`;

function kindOf({ example, places }: Layout): string {
  if (example.isCallable) return "function";
  if (example.elements) return "array";
  if (example.isView) return "view";
  return !example.class && places.has(BOXED_VALUE) ? "box" : "object";
}

function describe(layout: Layout): unknown {
  const { example, slots, overflow } = layout;
  const kind = kindOf(layout);
  const isShown = (name: string): boolean =>
    kind === "box" ? name === BOXED_VALUE : !isHiddenName(name) || isPrivateName(name);
  const fields = slots.filter((slot) => slot !== overflow && slot.name !== "");
  return {
    kind,
    name: example.name,
    fields: fields
      .filter(({ name }) => isShown(name))
      .map(({ name, rep, offset, isOptional }) => [displayName(name), rep, offset, isOptional]),
    // A Map or a Set has its table in one of these.
    hidden: fields.filter(({ name, rep }) => !isShown(name) && rep === "ref").map(({ offset }) => offset),
    overflow: overflow?.offset,
    elements: layout.elements && [layout.elements.rep, layout.elements.hasHoles],
  };
}

export function describeTypes({ all }: Layouts): string {
  const { TYPE_BIGINT, TYPE_STRING, TYPE_TABLE, FIRST_PROGRAM_TYPE } = constants;
  return JSON.stringify({
    TYPE_BIGINT,
    TYPE_STRING,
    TYPE_TABLE,
    FIRST_PROGRAM_TYPE,
    VIEW_TYPES: Object.keys(constants.VIEW_SIZES),
    types: all.map(describe),
  });
}
