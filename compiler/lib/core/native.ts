/** @header "core/runtime.h" */

import type { int } from "../intrinsics.ts";

export declare function ts_write_stdout(text: string): void;
export declare function ts_write_stderr(text: string): void;
export declare function ts_exit(status: int): never;
/** "file:line" of the latest throw in the user's code. */
export declare function ts_throw_location(): string;
export declare function ts_capture_trace(limit: int): string;
export declare function ts_trace_frame(trace: string, index: int): string;
