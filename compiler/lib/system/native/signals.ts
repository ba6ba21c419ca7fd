/** @header "system/signals.h" */
import type { int } from "../../intrinsics.ts";

export declare function ts_signal_number(name: string): int;
export declare function ts_signal_name(number: int): string | undefined;
export declare function ts_signal_watch(number: int, watched: boolean): void;
export declare function ts_signal_take(): int;
export declare function ts_signal_send(pid: int, number: int): int;
