/** @header "system/machine.h" */
import type { int } from "../../intrinsics.ts";

export declare function ts_target_is_mac(): boolean;
export declare function ts_target_is_big_endian(): boolean;
export declare function ts_target_processor(): string;
export declare function ts_sysctl_text(group: int, item: int): string | undefined;
export declare function ts_sysctl_number(group: int, item: int): number;
export declare function ts_sysctl_bytes(name: Int32Array, bytes: Uint8Array): int;
