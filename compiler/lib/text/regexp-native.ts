/** @header "regexp/regexp.h" */

import type { Handle, int, Length } from "../intrinsics.ts";

export declare function ts_regexp_compile(source: string, flags: string): Handle;
export declare function ts_regexp_compile_any(source: string, flags: string, properties: string): Handle;
export declare function ts_regexp_plain_name(name: string): string;
export declare function ts_regexp_adopt_matcher(program: Handle, source: string): void;
/** @inline */
export declare function ts_regexp_match(program: Handle, text: string, from: int, sticky: boolean): boolean;
export declare function ts_regexp_limit(failures: int): void;
/** @inline */
export declare function ts_regexp_capture(program: Handle, text: string, group: int): string | undefined;
export declare function ts_regexp_group_name(program: Handle, source: string, group: int): string | undefined;
/** @inline */
export declare function ts_regexp_flags(program: Handle): Length;
/** @inline */
export declare function ts_regexp_group_count(program: Handle): Length;
/** @inline */
export declare function ts_regexp_has_names(program: Handle): boolean;
/** @inline */
export declare function ts_regexp_start(program: Handle): Length;
/** @inline */
export declare function ts_regexp_end(program: Handle): Length;
/** @inline */
export declare function ts_regexp_bound(program: Handle, position: int): int;
