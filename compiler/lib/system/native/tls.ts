/**
 * @header "system/bearssl-tls.h"
 * @library bearssl
 */
import type { Handle, int, Length } from "../../intrinsics.ts";

export declare function ts_tls_new(serverName: string | undefined, seed: Uint8Array, session: Uint8Array): Handle;
export declare function ts_tls_put(tls: Handle, part: int, bytes: Uint8Array, offset: int): Length;
export declare function ts_tls_size(tls: Handle, part: int): Length;
export declare function ts_tls_take(tls: Handle, part: int, bytes: Uint8Array): void;
export declare function ts_tls_is_established(tls: Handle): boolean;
export declare function ts_tls_is_closed(tls: Handle): boolean;
export declare function ts_tls_error(tls: Handle): int;
export declare function ts_tls_suite(tls: Handle): int;
export declare function ts_tls_close(tls: Handle): void;
export declare function ts_chain_validate(
  chain: Uint8Array,
  anchorName: Uint8Array,
  anchorKey: Uint8Array,
  day: int,
  second: int,
): int;
export declare function ts_root_key(nameHash: int, index: int, key: Uint8Array): Length;
