// tsc2c:crypto: hashing, key derivation and authenticated encryption, from BearSSL.

import { concatBytes } from "./bytes.ts";
import { checkRange } from "./errors.ts";
import {
  ts_chacha20_poly1305,
  ts_hmac_sha256,
  ts_pbkdf2_block,
  ts_sha256_digest,
  ts_sha256_new,
  ts_sha256_update,
} from "./native/crypto.ts";

const DIGEST_SIZE = 32;
const KEY_SIZE = 32;
const NONCE_SIZE = 12;
const TAG_SIZE = 16;

/** SHA-256 of data that arrives in pieces. */
export class Sha256 {
  private readonly state = ts_sha256_new();

  update(data: Uint8Array): this {
    ts_sha256_update(this.state, data);
    return this;
  }

  digest(): Uint8Array {
    const digest = new Uint8Array(DIGEST_SIZE);
    ts_sha256_digest(this.state, digest);
    return digest;
  }
}

export function sha256(data: Uint8Array): Uint8Array {
  return new Sha256().update(data).digest();
}

export function hmacSha256(key: Uint8Array, data: Uint8Array): Uint8Array {
  const digest = new Uint8Array(DIGEST_SIZE);
  ts_hmac_sha256(key, data, digest);
  return digest;
}

/** A 32-byte key, by PBKDF2 with HMAC-SHA-256. */
export function deriveKey(password: Uint8Array, salt: Uint8Array, iterations: number): Uint8Array {
  checkRange("iterations", iterations, 1, 2147483647);
  const blockNumber = new Uint8Array(4);
  blockNumber[3] = 1;
  const key = new Uint8Array(KEY_SIZE);
  ts_pbkdf2_block(password, concatBytes([salt, blockNumber]), iterations, key);
  return key;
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
  // The time taken must not tell where the tags differ.
  let difference = 0;
  for (let i = 0; i < TAG_SIZE; i++) difference |= tag[i] ^ sealed[plain.length + i];
  return difference === 0 ? plain : undefined;
}
