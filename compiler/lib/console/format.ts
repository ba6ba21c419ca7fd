// `util.format`: the arguments of a `console` method as one line of text.

import { IndexedMethods } from "../collections/indexed.ts";
import { BareObject } from "../core/object.ts";
import { elementAt } from "../intrinsics.ts";
import { inspect } from "./inspect.ts";

export function format(...values: unknown[]): string {
  return formatAll(values);
}

export function formatOne(value: unknown): string {
  return typeof value === "string" ? value : inspect(value);
}

export function formatAll(values: unknown[]): string {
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
      text += first.slice(copied, at) + (takesValue ? convert(letter, elementAt(values, used++)) : "%");
      copied = at + 2;
    }
    text += first.slice(copied);
  } else {
    text = formatOne(first);
  }
  for (; used < values.length; used++) text += ` ${formatOne(elementAt(values, used))}`;
  return text;
}

function convert(letter: string, value: unknown): string {
  if (letter === "s") return asText(value);
  if (letter === "d") return inspect(Number(value));
  if (letter === "i") return inspect(Number.parseInt(`${value}`, 10));
  if (letter === "f") return inspect(Number.parseFloat(`${value}`));
  if (letter === "j") return `${JSON.stringify(value)}`;
  if (letter === "c") return "";
  if (letter === "o" && typeof value === "object" && value !== null) return inspect(value, { depth: 4 });
  return inspect(value);
}

/** An object is converted by its own `toString`, unless that is a built-in one. */
function asText(value: unknown): string {
  if (typeof value !== "object" || value === null) return formatOne(value);
  if (
    !(value instanceof IndexedMethods || value instanceof Error || value instanceof Date || value instanceof BareObject)
  ) {
    const text = `${value}`;
    if (!text.startsWith("[object ")) return text;
  }
  return inspect(value, { depth: 0 });
}
