/** @header "text/deflated.h" */
// The source text of dynamic functions. compiler/emit/sources.ts describes how it is kept.
import { type Length, packedSources } from "../intrinsics.ts";

/** @inline */
declare function TS_TYPE_OF(cell: object): Length;
declare function ts_inflate_text(packed: string): string;

const sources = ts_inflate_text(packedSources());

function numberAt(position: number): number {
  let value = 0;
  for (let at = position; sources[at] >= "0" && sources[at] <= "9"; at++)
    value = value * 10 + sources.charCodeAt(at) - 48;
  return value;
}

/** Undefined for a function of the library. */
export function dynamicSource(dynamic: object): string | undefined {
  const label = `;${TS_TYPE_OF(dynamic)},`;
  const base = sources.indexOf("\n") + 1;
  const entry = sources.lastIndexOf(label, base - 1);
  if (entry < 0) return undefined;
  const start = entry + label.length;
  return sources.slice(base + numberAt(start), base + numberAt(sources.indexOf(",", start) + 1));
}
