/** @header "system/events.h" */
import type { int } from "../../intrinsics.ts";

export declare function ts_select_clear(): void;
export declare function ts_select_add(fd: int, writing: boolean): int;
export declare function ts_select_wait(milliseconds: number): int;
export declare function ts_select_take(fd: int, writing: boolean): boolean;
export declare function ts_select_one(fd: int, writing: boolean, milliseconds: number): int;
export declare function ts_set_nonblocking(fd: int): int;
