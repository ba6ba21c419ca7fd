/** @header "core/runtime.h" */

export declare function ts_write_stdout_bytes(bytes: Uint8Array): void;
export declare function ts_write_stderr_bytes(bytes: Uint8Array): void;
export declare function ts_flush_output(): void;
