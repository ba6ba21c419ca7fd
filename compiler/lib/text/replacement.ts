// Replacing parts of a string.
import { ts_builder_append, ts_builder_append_range, ts_builder_finish, ts_builder_new } from "./builder.ts";
import { find } from "./string-search.ts";

export type Replacer = string | ((match: string, position: number, text: string) => unknown);

/** Fills in the `$` patterns of a replacement. `captures[0]` is the whole match. */
export function expandReplacement(
  template: string,
  text: string,
  start: number,
  end: number,
  captures: readonly (string | undefined)[],
  groups?: Record<string, string | undefined>,
): string {
  let result = "";
  let copied = 0;
  for (let at = template.indexOf("$"); at >= 0; at = template.indexOf("$", at)) {
    const sign = template.charAt(at + 1);
    const tens = template.charCodeAt(at + 1) - 48;
    const units = template.charCodeAt(at + 2) - 48;
    const nameEnd = sign === "<" && groups !== undefined ? template.indexOf(">", at) : -1;
    let after = at + 2;
    let value: string | undefined;
    if (sign === "$") value = "$";
    else if (sign === "&") value = text.slice(start, end);
    else if (sign === "`") value = text.slice(0, start);
    else if (sign === "'") value = text.slice(end);
    else if (nameEnd >= 0) [value, after] = [groups?.[template.slice(at + 2, nameEnd)] ?? "", nameEnd + 1];
    else if (tens >= 0 && tens <= 9) {
      const hasTwoDigits = units >= 0 && units <= 9 && tens * 10 + units < captures.length;
      const number = hasTwoDigits ? tens * 10 + units : tens;
      if (hasTwoDigits) after++;
      if (number > 0 && number < captures.length) value = captures[number] ?? "";
    }
    if (value === undefined) {
      at++;
    } else {
      result += template.slice(copied, at) + value;
      at = after;
      copied = after;
    }
  }
  return result + template.slice(copied);
}

/** @specialize */
export function replaceText(text: string, part: string, replacer: Replacer, replacesAll: boolean): string {
  let position = find(text, part, 0);
  if (position < 0) return text;
  const builder = ts_builder_new();
  const isLiteral = typeof replacer !== "function" && !`${replacer}`.includes("$");
  let copied = 0;
  while (position >= 0) {
    const end = position + part.length;
    ts_builder_append_range(builder, text, copied, position);
    if (typeof replacer === "function") ts_builder_append(builder, `${replacer(part, position, text)}`);
    else
      ts_builder_append(
        builder,
        isLiteral ? `${replacer}` : expandReplacement(`${replacer}`, text, position, end, [part]),
      );
    copied = end;
    const next = part === "" ? end + 1 : end;
    position = replacesAll && next <= text.length ? find(text, part, next) : -1;
  }
  ts_builder_append_range(builder, text, copied, text.length);
  return ts_builder_finish(builder);
}
