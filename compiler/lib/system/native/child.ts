/** @header "system/child.h" */
import type { int } from "../../intrinsics.ts";

export declare function ts_pipe_open(ends: Int32Array): int;
export declare function ts_child_start(words: string, argumentCount: int, descriptors: Int32Array, isolation: int): int;
export declare function ts_child_poll(pid: int): int;
