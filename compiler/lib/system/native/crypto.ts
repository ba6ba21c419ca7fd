/**
 * @header "system/bearssl-crypto.h"
 * @library bearssl
 */
import type { Handle, int } from "../../intrinsics.ts";

export declare function ts_sha256_new(): Handle;
export declare function ts_sha256_update(hash: Handle, data: Uint8Array): void;
export declare function ts_sha256_digest(hash: Handle, digest: Uint8Array): void;
export declare function ts_hmac_sha256(key: Uint8Array, data: Uint8Array, digest: Uint8Array): void;
export declare function ts_pbkdf2_block(
  password: Uint8Array,
  salt: Uint8Array,
  iterations: int,
  block: Uint8Array,
): void;
export declare function ts_chacha20_poly1305(
  key: Uint8Array,
  nonce: Uint8Array,
  data: Uint8Array,
  associated: Uint8Array,
  tag: Uint8Array,
  encrypt: boolean,
): void;
export declare function ts_generator_new(): Handle;
export declare function ts_generator_mix(generator: Handle, data: Uint8Array): void;
export declare function ts_generator_fill(generator: Handle, output: Uint8Array): void;
