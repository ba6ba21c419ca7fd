/** @header "system/mac.h" */
import type { int } from "../../intrinsics.ts";

export declare function ts_mac_exchange(first: string, second: string): int;
export declare function ts_mac_finder_info(path: string, info: Uint8Array, writing: boolean): int;
