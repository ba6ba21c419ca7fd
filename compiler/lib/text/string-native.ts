/** @header "core/runtime.h" */
import type { int } from "../intrinsics.ts";

/** Requires `0 <= start <= end <= text.length`. */
export declare function ts_string_slice(text: string, start: int, end: int): string;
/** Requires `from <= text.length`. */
export declare function ts_string_find(text: string, part: string, from: int): int;
/** Requires the part to fit. */
export declare function ts_string_matches_at(text: string, part: string, position: int): boolean;
/** @inline */
export declare function ts_is_space(unit: int): boolean;
export declare function ts_string_in_radix(bits: int, radix: int): string;
export declare function ts_number_to_fixed(value: number, decimals: int): string;
export declare function ts_number_to_precision(value: number, significant: int, isExponential: boolean): string;
export declare function ts_string_parse_float(text: string, start: int): number;
export declare function ts_string_parse_digits(text: string, start: int, radix: int): number;
