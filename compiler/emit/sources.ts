// The source text of dynamic functions, for `toString`. lib/core/function-sources.ts reads it.
//
// Method. One text starts with ";type,start,end" for each function, then has a line break and the sources, from whose
// start the positions count. A function within another shares its text. It is all deflated, and is only expanded if the
// program asks for a source.
import { deflateRawSync } from "node:zlib";
import { sourceOfFunction } from "../passes/flow/members.ts";
import { READ_AHEAD } from "../print/literals.ts";
import type { Emitter } from "./emitter.ts";

/** A byte in each unit: the size of the text in four, highest first, and then the stream. */
export function packedSources({ world, layouts }: Emitter): string {
  const functions = world.families.all
    .flatMap(({ members }) => members)
    .filter((member) => member.isCallable && sourceOfFunction(member) !== undefined)
    .sort(({ site: a }, { site: b }) =>
      a.source === b.source ? a.start - b.start : a.source.path < b.source.path ? -1 : 1,
    );
  let [index, sources, outer] = ["", "", ""];
  for (const member of functions) {
    const text = sourceOfFunction(member) as string;
    if (!outer.includes(text)) [sources, outer] = [sources + text, text];
    const start = sources.length - outer.length + outer.indexOf(text);
    index += `;${layouts.of(member).type},${start},${start + text.length}`;
  }
  const bytes = Buffer.from(`${index}\n${sources}`);
  const size = Buffer.alloc(4);
  size.writeUInt32BE(bytes.length);
  return Buffer.concat([size, deflateRawSync(bytes, { level: 9 }), Uint8Array.from(READ_AHEAD)]).toString("latin1");
}
