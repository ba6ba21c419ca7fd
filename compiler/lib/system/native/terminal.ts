/** @header "system/terminal.h" */
import type { int } from "../../intrinsics.ts";

export declare function ts_is_terminal(fd: int): boolean;
export declare function ts_terminal_size(fd: int): int;
export declare function ts_terminal_set_raw(raw: boolean): int;
export declare function ts_terminal_abandon(): void;
export declare function ts_terminal_set_farewell(text: string): void;
