/** @header "bigint/bigint.h" */
import type { Handle, int } from "../intrinsics.ts";

type View = ArrayLike<number>;

export declare function ts_bigint_of_i32(whole: int): bigint;
export declare function ts_bigint_of_f64(whole: number): bigint;
export declare function ts_bigint_of_bit_digits(text: string, start: int, end: int, bitsEach: int): bigint;
export declare function ts_bigint_parse(text: string): bigint | undefined;
export declare function ts_bigint_to_f64(value: bigint): number;
export declare function ts_bigint_to_string(value: bigint, radix: int): string;
export declare function ts_bigint_wrap(value: bigint, bits: int, isSigned: boolean): bigint;

export declare function ts_table_find_bigint(table: Handle, key: bigint): int;
export declare function ts_table_add_bigint(table: Handle, key: bigint): int;
export declare function ts_table_delete_bigint(table: Handle, key: bigint): boolean;

export declare function ts_bigint_views_start(): void;
export declare function ts_bigint_read(bytes: View, offset: int, isSigned: boolean, isLittleEndian: boolean): bigint;
export declare function ts_bigint_write(bytes: View, offset: int, isLittleEndian: boolean, value: bigint): void;
