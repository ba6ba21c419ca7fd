// The option `numericSeparator`.
import { inThousands } from "../text/number-methods.ts";

export function withSeparators(value: number | bigint): string {
  const text = `${value}`;
  if (typeof value === "bigint") return `${inThousands(text, "_")}n`;
  if (!Number.isFinite(value) || (Number.isInteger(value) && text.includes("e"))) return text;
  // As in Node, a fraction that is written without a point is repeated after one.
  const point = Number.isInteger(value) ? text.length : text.indexOf(".");
  let result = inThousands(text.slice(0, point), "_");
  for (let at = point + 1; at < text.length; at += 3) result += (at === point + 1 ? "." : "_") + text.slice(at, at + 3);
  return result;
}
