// How `inspect` names classes, functions, wrappers and accessors.

import { POSES_AS_DATA } from "../constants.ts";
import { Accessor } from "../core/model/accessor.ts";
import { ownProperty } from "../core/model/keys.ts";
import { attributesOf } from "../core/model/own.ts";
import { prototypeOf } from "../core/model/prototypes.ts";
import { StandIn } from "../core/model/stand-in.ts";
import { getSlot, isIrregular, isReparented, ownValue, typeName } from "../intrinsics.ts";
import { primitiveText } from "./inspect.ts";
import { quote } from "./quote.ts";

function functionName(code: object): string {
  const name = isIrregular(code) || code instanceof StandIn ? ownProperty(code, "name") : typeName(code);
  return typeof name === "string" ? name : "";
}

/** The name of the nearest constructor on an object's prototype chain. */
export function classNameOf(object: object): string {
  if (!isReparented(object)) return typeName(object);
  const first = prototypeOf(object);
  for (let link = first; link !== null; link = prototypeOf(link)) {
    const owner = ownValue(link, "constructor");
    const name = typeof owner === "function" ? functionName(owner) : "";
    if (name !== "") return name;
  }
  return first === null ? "[Object: null prototype]" : "Object <[Object: null prototype] {}>";
}

export function functionLabel(code: object): string {
  const name = functionName(code);
  const sort = getSlot<string | undefined>(code, "sort") ?? "Function";
  if (sort !== "class") return `[${sort}${name === "" ? " (anonymous)" : `: ${name}`}]`;
  const parent = prototypeOf(code);
  const parentName = typeof parent === "function" ? functionName(parent) : "";
  return `[class ${name || "(anonymous)"}${parentName === "" ? "" : ` extends ${parentName}`}]`;
}

export function wrapperLabel(primitive: unknown): string {
  if (typeof primitive === "string") return `[String: ${quote(primitive)}]`;
  if (typeof primitive === "symbol") return `[Symbol: ${primitive.toString()}]`;
  if (typeof primitive === "bigint") return `[BigInt: ${primitive}n]`;
  return `[${typeof primitive === "number" ? "Number" : "Boolean"}: ${primitiveText(primitive)}]`;
}

/** Empty for a property that holds a value. */
export function accessorLabel(object: object, key: string | symbol): string {
  const held = ownValue(object, key);
  if (!(held instanceof Accessor) || attributesOf(object, key) & POSES_AS_DATA) return "";
  if (held.getter === undefined) return held.setter === undefined ? "undefined" : "[Setter]";
  return held.setter === undefined ? "[Getter]" : "[Getter/Setter]";
}
