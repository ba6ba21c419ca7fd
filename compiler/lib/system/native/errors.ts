/** @header "system/errors.h" */
import type { int } from "../../intrinsics.ts";

export declare function ts_describe_error(result: int): string;
export declare function ts_error_named(name: string): int;
export declare function ts_would_block(result: int): boolean;
