/**
 * @header "system/zlib-stream.h"
 * @library zlib
 */
import type { Handle, int } from "../../intrinsics.ts";

export declare function ts_deflater_new(level: int, windowBits: int, memoryLevel: int, strategy: int): Handle;
export declare function ts_inflater_new(windowBits: int): Handle;
export declare function ts_deflater_run(stream: Handle, input: Uint8Array, output: Uint8Array, flush: int): int;
export declare function ts_inflater_run(stream: Handle, input: Uint8Array, output: Uint8Array): int;
export declare function ts_deflater_reset(stream: Handle): void;
export declare function ts_deflater_effort(stream: Handle, level: int, strategy: int): void;
export declare function ts_deflater_dictionary(stream: Handle, dictionary: Uint8Array): int;
export declare function ts_inflater_dictionary(stream: Handle, dictionary: Uint8Array): int;
export declare function ts_inflater_reset(stream: Handle): void;
export declare function ts_zlib_unread(stream: Handle): int;
export declare function ts_zlib_unfilled(stream: Handle): int;
export declare function ts_zlib_message(stream: Handle): string;
export declare function ts_crc32(initial: number, data: Uint8Array): number;
