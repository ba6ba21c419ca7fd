/** @header "system/notices.h" */
import type { int } from "../../intrinsics.ts";

export declare function ts_has_notices(): boolean;
export declare function ts_notices_open(): int;
export declare function ts_notices_add(fd: int, path: string): int;
export declare function ts_notices_remove(fd: int, subject: int): void;
export declare function ts_notices_next(fd: int): string | undefined;
export declare function ts_notice_subject(): int;
export declare function ts_notice_kind(): int;
