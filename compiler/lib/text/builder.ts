/** @header "core/builder.h" */
// Builds a string piece by piece, without the intermediate strings that `+=` makes.
import type { Handle, int, Length } from "../intrinsics.ts";

export declare function ts_builder_new(): Handle;
export declare function ts_builder_append(builder: Handle, text: string): void;
/** Requires `0 <= start <= end <= text.length`. */
export declare function ts_builder_append_range(builder: Handle, text: string, start: int, end: int): void;
export declare function ts_builder_append_unit(builder: Handle, unit: int): void;
export declare function ts_builder_append_code_point(builder: Handle, point: int): void;
export declare function ts_builder_length(builder: Handle): Length;
/** Drops the code units past `length`. */
export declare function ts_builder_truncate(builder: Handle, length: int): void;
/** Returns the string and leaves the builder empty, ready for another. */
export declare function ts_builder_finish(builder: Handle): string;

let spare: Handle | undefined;

/** An empty builder, usually with a buffer already. Nothing is lost if it is never returned. */
export function borrowBuilder(): Handle {
  const builder = spare ?? ts_builder_new();
  spare = undefined;
  return builder;
}

/** Finishes the string of a borrowed builder. */
export function returnBuilder(builder: Handle): string {
  const text = ts_builder_finish(builder);
  spare = builder;
  return text;
}
