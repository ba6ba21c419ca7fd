// Keys from passwords and from other keys.

import { concatBytes } from "../../system/bytes.ts";
import { hmac, pbkdf2Block } from "../../system/crypto.ts";
import { checkRange } from "../../system/errors.ts";
import { ts_hash_size } from "../../system/native/crypto.ts";
import { type Buffer, bufferOver } from "../buffer.ts";
import { bytesOfData } from "../encodings.ts";
import { type Answer, answer } from "../fs/later.ts";
import { type Data, hashNamed } from "./hash.ts";

const LARGEST = 2147483647;

/** Checks the arguments, and returns the work. */
function planPbkdf2(password: Data, salt: Data, iterations: number, length: number, digest: string): () => Buffer {
  const [hash, secret, seed] = [hashNamed(digest), bytesOfData(password).slice(), bytesOfData(salt).slice()];
  checkRange("iterations", iterations, 1, LARGEST);
  checkRange("keylen", length, 0, LARGEST);
  return () => {
    const key = new Uint8Array(length);
    for (let at = 0, block = 1; at < length; at += ts_hash_size(hash), block++)
      key.set(pbkdf2Block(hash, secret, seed, iterations, block).subarray(0, length - at), at);
    return bufferOver(key);
  };
}

export function pbkdf2Sync(password: Data, salt: Data, iterations: number, length: number, digest: string): Buffer {
  return planPbkdf2(password, salt, iterations, length, digest)();
}

export function pbkdf2(
  password: Data,
  salt: Data,
  iterations: number,
  length: number,
  digest: string,
  callback: Answer<Buffer>,
): void {
  answer(undefined, callback, planPbkdf2(password, salt, iterations, length, digest));
}

export function hkdfSync(digest: string, key: Data, salt: Data, info: Data, length: number): ArrayBufferLike {
  const hash = hashNamed(digest);
  const size = ts_hash_size(hash);
  checkRange("length", length, 0, 255 * size);
  const extracted = hmac(hash, bytesOfData(salt), bytesOfData(key));
  const result = new Uint8Array(length);
  let block: Uint8Array = new Uint8Array(0);
  for (let at = 0; at < length; at += size) {
    block = hmac(hash, extracted, concatBytes([block, bytesOfData(info), Uint8Array.of(at / size + 1)]));
    result.set(block.subarray(0, length - at), at);
  }
  return result.buffer;
}

export function hkdf(
  digest: string,
  key: Data,
  salt: Data,
  info: Data,
  length: number,
  callback: Answer<ArrayBufferLike>,
): void {
  const result = hkdfSync(digest, key, salt, info, length);
  answer(undefined, callback, () => result);
}
