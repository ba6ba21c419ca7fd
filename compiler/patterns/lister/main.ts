/** @header ./fields.h */
// A program that tsc2c builds for itself, so that patterns are parsed by the runtime's parser and no other.
// It reads a JSON array of `PatternText`, and prints one of `Listing`, with null for a pattern that is not valid.
import { readFileSync } from "node:fs";
import type { Handle, int } from "../../lib/intrinsics.ts";
import { NAME_PROPERTIES, OTHER_PROPERTIES, STRING_PROPERTIES } from "../../lib/text/tables/properties.ts";
import type { Listing, PatternText } from "./listing.ts";

declare function ts_regexp_compile_any(source: string, flags: string, properties: string): Handle;
/** @inline */
declare function ts_regexp_flags(program: Handle): int;
/** @inline */
declare function ts_regexp_group_count(program: Handle): int;
/** @inline */
declare function word_at(program: Handle, offset: int): int;
/** @inline */
declare function code_start(program: Handle): int;
/** @inline */
declare function code_end(program: Handle): int;
/** @inline */
declare function first_guard(program: Handle): int;
/** @inline */
declare function leading_run(program: Handle): int;
/** @inline */
declare function is_anchored(program: Handle): boolean;
/** @inline */
declare function has_landmark(program: Handle): boolean;

function list({ source, flags }: PatternText): Listing | null {
  let program: Handle;
  try {
    program = ts_regexp_compile_any(source, flags, NAME_PROPERTIES + OTHER_PROPERTIES + STRING_PROPERTIES);
  } catch {
    return null;
  }
  return {
    words: Array.from({ length: code_end(program) }, (_, offset) => word_at(program, offset)),
    flags: ts_regexp_flags(program),
    groupCount: ts_regexp_group_count(program),
    code: code_start(program),
    first: first_guard(program),
    leadingRun: leading_run(program),
    isAnchored: is_anchored(program),
    hasLandmark: has_landmark(program),
  };
}

console.log(JSON.stringify((JSON.parse(readFileSync(0, "utf8")) as PatternText[]).map(list)));
