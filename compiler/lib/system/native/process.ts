/** @header "system/process.h" */
import type { CString, int } from "../../intrinsics.ts";

export declare function ts_process_argument(index: int): string | undefined;
export declare function ts_process_variable(index: int): string | undefined;
export declare function ts_process_setting(name: CString): string | undefined;
export declare function ts_process_id(ofParent: boolean): int;
export declare function ts_process_user(): number;
export declare function ts_process_gid(): number;
export declare function ts_process_umask(mask: int): int;
export declare function ts_process_effective_user(): number;
export declare function ts_process_peak_memory(): number;
