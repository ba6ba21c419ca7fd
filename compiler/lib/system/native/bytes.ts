/** @header "system/bytes.h" */
import type { int, Length } from "../../intrinsics.ts";

export declare function ts_find_byte(haystack: Uint8Array, byte: int, from: int): int;
export declare function ts_find_bytes(haystack: Uint8Array, needle: Uint8Array, from: int): int;
export declare function ts_count_byte(bytes: Uint8Array, byte: int): Length;
export declare function ts_compare_bytes(a: Uint8Array, b: Uint8Array): int;
export declare function ts_text_size(text: string): Length;
export declare function ts_text_to_utf8(text: string, bytes: Uint8Array): Length;
export declare function ts_text_from_utf8(bytes: Uint8Array): string;
export declare function ts_text_from_latin1_range(bytes: Uint8Array, start: int, end: int): string;
export declare function ts_text_from_latin1(bytes: Uint8Array): string;
