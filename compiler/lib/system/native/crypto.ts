/**
 * @header "system/bearssl-crypto.h"
 * @library bearssl
 */
import type { Handle, int, Length } from "../../intrinsics.ts";

export declare function ts_md5_new(): Handle;
export declare function ts_sha1_new(): Handle;
export declare function ts_sha224_new(): Handle;
export declare function ts_sha256_new(): Handle;
export declare function ts_sha384_new(): Handle;
export declare function ts_sha512_new(): Handle;
export declare function ts_hash_size(hash: Handle): Length;
export declare function ts_hash_copy(hash: Handle): Handle;
export declare function ts_hash_update(hash: Handle, data: Uint8Array): void;
export declare function ts_hash_digest(hash: Handle, digest: Uint8Array): void;
export declare function ts_hmac_new(hash: Handle, key: Uint8Array): Handle;
export declare function ts_hmac_update(hmac: Handle, data: Uint8Array): void;
export declare function ts_hmac_digest(hmac: Handle, digest: Uint8Array): void;
export declare function ts_pbkdf2_block(
  hash: Handle,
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
