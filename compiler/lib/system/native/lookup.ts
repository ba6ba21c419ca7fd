/** @header "system/lookup.h" */
import type { int, Length } from "../../intrinsics.ts";

export declare function ts_host_addresses(name: string, addresses: Int32Array): Length;
export declare function ts_lookup_start(name: string, limit: int, fd: int): int;
export declare function ts_lookup_end(pid: int): void;
