/** @header "system/interfaces.h" */
import type { int, Length } from "../../intrinsics.ts";

export declare function ts_interface_list(entries: Uint8Array): int;
export declare function ts_interface_entry_size(): Length;
export declare function ts_interface_flags(entry: Uint8Array): int;
export declare function ts_interface_mask(entry: Uint8Array): int;
export declare function ts_interface_hardware(entry: Uint8Array): int;
