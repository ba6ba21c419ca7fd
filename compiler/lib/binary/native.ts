/** @header "core/array.h" */
// None of these checks its bounds.
import type { Handle, int } from "../intrinsics.ts";

/** Any typed array, which C takes in whichever byte order it has. */
type View = ArrayLike<number>;

export declare function ts_bytes_new(size: int): Handle;
export declare function ts_view_init(view: View, bytes: Handle, byteOffset: int, length: int): void;
export declare function ts_view_copy(target: View, at: int, source: View, from: int, count: int): void;
export declare function ts_bytes_read(
  bytes: View,
  offset: int,
  size: int,
  isFloat: boolean,
  isLittleEndian: boolean,
): number;
export declare function ts_bytes_write(
  bytes: View,
  offset: int,
  size: int,
  isFloat: boolean,
  isLittleEndian: boolean,
  value: number,
): void;
/** The same bytes if they have room, or else a copy that has. What is added is zero. */
export declare function ts_bytes_resize(bytes: Handle, used: int, wanted: int, limit: int): Handle;
export declare function ts_half_to_f64(half: int): number;
export declare function ts_f64_to_half(value: number): int;
export declare function ts_half_views_start(): void;
export declare function ts_collect(): void;
export declare function ts_heap_bytes(): number;
