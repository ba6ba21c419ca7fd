// Replacing parts of a string.
import { codeUnit, type Handle } from "../intrinsics.ts";
import { borrowBuilder, returnBuilder, ts_builder_append, ts_builder_append_range } from "./builder.ts";
import { find } from "./string-search.ts";

export type Replacer = string | ((match: string, position: number, text: string) => unknown);

/** The groups of a pattern's last match. */
interface Groups {
  /** It counts the whole match. */
  readonly groupCount: number;
  readonly hasNames: boolean;
  capture(text: string, group: number): string | undefined;
  namedCapture(text: string, name: string): string | undefined;
}

const DOLLAR = 36;
const AMPERSAND = 38;
const APOSTROPHE = 39;
const ZERO = 48;
const LESS_THAN = 60;
const BACKTICK = 96;

/** Appends a replacement for the text from `start` to `end`, with its `$` patterns filled in. Tells if it had any. */
export function appendExpansion(
  builder: Handle,
  template: string,
  text: string,
  start: number,
  end: number,
  groups: Groups | undefined,
): boolean {
  let copied = 0;
  for (let at = 0; at + 1 < template.length; at++) {
    if (codeUnit(template, at) !== DOLLAR) continue;
    const sign = codeUnit(template, at + 1);
    let last = at + 1;
    let value: string;
    if (sign === DOLLAR) value = "$";
    else if (sign === AMPERSAND) value = groups?.capture(text, 0) ?? text.slice(start, end);
    else if (sign === BACKTICK) value = text.slice(0, start);
    else if (sign === APOSTROPHE) value = text.slice(end);
    else if (groups === undefined) continue;
    else if (sign === LESS_THAN) {
      last = groups.hasNames ? find(template, ">", at) : -1;
      if (last < 0) continue;
      value = groups.namedCapture(text, template.slice(at + 2, last)) ?? "";
    } else {
      let group = sign - ZERO;
      if (group < 0 || group > 9) continue;
      const units = at + 2 < template.length ? codeUnit(template, at + 2) - ZERO : -1;
      if (units >= 0 && units <= 9 && group * 10 + units < groups.groupCount) {
        group = group * 10 + units;
        last++;
      }
      if (group === 0 || group >= groups.groupCount) continue;
      value = groups.capture(text, group) ?? "";
    }
    ts_builder_append_range(builder, template, copied, at);
    ts_builder_append(builder, value);
    at = last;
    copied = last + 1;
  }
  ts_builder_append_range(builder, template, copied, template.length);
  return copied > 0;
}

/** @specialize */
export function replaceText(text: string, part: string, replacer: Replacer, replacesAll: boolean): string {
  let position = find(text, part, 0);
  if (position < 0) return text;
  const builder = borrowBuilder();
  let copied = 0;
  let isPlain = false;
  while (position >= 0) {
    const end = position + part.length;
    ts_builder_append_range(builder, text, copied, position);
    if (typeof replacer === "function") ts_builder_append(builder, `${replacer(part, position, text)}`);
    else if (isPlain) ts_builder_append(builder, replacer);
    else isPlain = !appendExpansion(builder, replacer, text, position, end, undefined);
    copied = end;
    const next = part === "" ? end + 1 : end;
    position = replacesAll && next <= text.length ? find(text, part, next) : -1;
  }
  ts_builder_append_range(builder, text, copied, text.length);
  return returnBuilder(builder);
}
