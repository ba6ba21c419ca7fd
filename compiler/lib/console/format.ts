// `util.format`: the arguments of a `console` method as one line of text.

import { IndexedMethods } from "../collections/indexed.ts";
import { prototypeOf } from "../core/model/prototypes.ts";
import { elementAt, isReparented } from "../intrinsics.ts";
import { parseInt as parseWhole } from "../text/number.ts";
import { hasColors, NOWHERE } from "./colors.ts";
import { inspectPlainly, primitiveText, show } from "./inspect.ts";
import { Layout } from "./layout.ts";

export function format(...values: unknown[]): string {
  return formatAll(values, NOWHERE);
}

export function formatOne(value: unknown, fd: number): string {
  return typeof value === "string" ? value : inspectPlainly(value, hasColors(fd));
}

export function formatAll(values: unknown[], fd: number): string {
  if (values.length === 0) return "";
  const first = elementAt(values, 0);
  let text = "";
  let used = 1;
  if (typeof first === "string" && values.length > 1) {
    let copied = 0;
    for (let at = first.indexOf("%"); at >= 0 && at + 1 < first.length; at = first.indexOf("%", at + 2)) {
      const letter = first[at + 1];
      const takesValue = used < values.length && "sdifjoOc".includes(letter);
      if (!takesValue && letter !== "%") continue;
      text += first.slice(copied, at) + (takesValue ? convert(letter, elementAt(values, used++), fd) : "%");
      copied = at + 2;
    }
    text += first.slice(copied);
  } else {
    text = formatOne(first, fd);
  }
  for (; used < values.length; used++) text += ` ${formatOne(elementAt(values, used), fd)}`;
  return text;
}

function convert(letter: string, value: unknown, fd: number): string {
  if (letter === "s") return asText(value);
  if (typeof value === "bigint" && (letter === "d" || letter === "i")) return primitiveText(value);
  if (letter === "d") return primitiveText(Number(value));
  if (letter === "i") return primitiveText(parseWhole(value));
  if (letter === "f") return primitiveText(Number.parseFloat(`${value}`));
  if (letter === "j") return `${JSON.stringify(value)}`;
  if (letter === "c") return "";
  const isObject = (typeof value === "object" && value !== null) || typeof value === "function";
  if (letter !== "o" || !isObject) return inspectPlainly(value, hasColors(fd));
  const layout = new Layout();
  layout.colors = hasColors(fd);
  layout.depth = 4;
  layout.showsHidden = true;
  return show(layout, value, 0);
}

/** An object is converted by its own `toString`, unless that is a built-in one. */
function asText(value: unknown): string {
  if (typeof value !== "object" || value === null)
    return typeof value === "number" || typeof value === "bigint" ? primitiveText(value) : String(value);
  if (
    !(
      value instanceof IndexedMethods ||
      value instanceof Error ||
      value instanceof Date ||
      (isReparented(value) && prototypeOf(value) === null)
    )
  ) {
    const text = `${value}`;
    if (!text.startsWith("[object ")) return text;
  }
  const layout = new Layout();
  layout.depth = 0;
  return show(layout, value, 0);
}
