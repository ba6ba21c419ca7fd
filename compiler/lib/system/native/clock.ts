/** @header "system/clock.h" */
import type { int } from "../../intrinsics.ts";

export declare function ts_system_now(): number;
export declare function ts_steady_time(): number;
export declare function ts_processor_time(inKernel: boolean): number;
export declare function ts_fine_counter(): int;
