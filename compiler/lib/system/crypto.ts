// tsc2c:crypto: hashing, key derivation and authenticated encryption, from BearSSL.

import type { Handle } from "../intrinsics.ts";
import { concatBytes } from "./bytes.ts";
import { checkRange } from "./errors.ts";
import {
  ts_chacha20_poly1305,
  ts_hash_digest,
  ts_hash_size,
  ts_hash_update,
  ts_hmac_digest,
  ts_hmac_new,
  ts_hmac_update,
  ts_pbkdf2_block,
  ts_sha256_new,
} from "./native/crypto.ts";

const DIGEST_SIZE = 32;
const KEY_SIZE = 32;
const NONCE_SIZE = 12;
const TAG_SIZE = 16;

/** SHA-256 of data that arrives in pieces. */
export class Sha256 {
  private readonly state = ts_sha256_new();

  update(data: Uint8Array): this {
    ts_hash_update(this.state, data);
    return this;
  }

  digest(): Uint8Array {
    const digest = new Uint8Array(DIGEST_SIZE);
    ts_hash_digest(this.state, digest);
    return digest;
  }
}

export function sha256(data: Uint8Array): Uint8Array {
  return new Sha256().update(data).digest();
}

/** @internal */
export function hmac(hash: Handle, key: Uint8Array, data: Uint8Array): Uint8Array {
  const state = ts_hmac_new(hash, key);
  const digest = new Uint8Array(ts_hash_size(hash));
  ts_hmac_update(state, data);
  ts_hmac_digest(state, digest);
  return digest;
}

export function hmacSha256(key: Uint8Array, data: Uint8Array): Uint8Array {
  return hmac(ts_sha256_new(), key, data);
}

/** @internal */
export function pbkdf2Block(
  hash: Handle,
  password: Uint8Array,
  salt: Uint8Array,
  iterations: number,
  index: number,
): Uint8Array {
  const blockNumber = new Uint8Array(4);
  for (let i = 0; i < 4; i++) blockNumber[i] = index >> (24 - 8 * i);
  const block = new Uint8Array(ts_hash_size(hash));
  ts_pbkdf2_block(hash, password, concatBytes([salt, blockNumber]), iterations, block);
  return block;
}

/** A 32-byte key, by PBKDF2 with HMAC-SHA-256. */
export function deriveKey(password: Uint8Array, salt: Uint8Array, iterations: number): Uint8Array {
  checkRange("iterations", iterations, 1, 2147483647);
  return pbkdf2Block(ts_sha256_new(), password, salt, iterations, 1);
}

/** The time taken does not tell where two of one length differ. */
export function isSameSecret(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  let difference = 0;
  for (let i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
  return difference === 0;
}

/** Transforms `data` in place and returns its tag. */
function transform(
  key: Uint8Array,
  nonce: Uint8Array,
  data: Uint8Array,
  associated: Uint8Array,
  encrypt: boolean,
): Uint8Array {
  checkRange("key.length", key.length, KEY_SIZE, KEY_SIZE);
  checkRange("nonce.length", nonce.length, NONCE_SIZE, NONCE_SIZE);
  const tag = new Uint8Array(TAG_SIZE);
  ts_chacha20_poly1305(key, nonce, data, associated, tag, encrypt);
  return tag;
}

/** Encrypts with ChaCha20-Poly1305 and appends the 16-byte tag. Never use a nonce twice with one key. */
export function seal(
  key: Uint8Array,
  nonce: Uint8Array,
  plain: Uint8Array,
  associated: Uint8Array = new Uint8Array(0),
): Uint8Array {
  const sealed = concatBytes([plain, new Uint8Array(TAG_SIZE)]);
  sealed.set(transform(key, nonce, sealed.subarray(0, plain.length), associated, true), plain.length);
  return sealed;
}

/** Undefined if the key is wrong or anything was altered. */
export function unseal(
  key: Uint8Array,
  nonce: Uint8Array,
  sealed: Uint8Array,
  associated: Uint8Array = new Uint8Array(0),
): Uint8Array | undefined {
  if (sealed.length < TAG_SIZE) return undefined;
  const plain = concatBytes([sealed.subarray(0, sealed.length - TAG_SIZE)]);
  const tag = transform(key, nonce, plain, associated, false);
  return isSameSecret(tag, sealed.subarray(plain.length)) ? plain : undefined;
}
