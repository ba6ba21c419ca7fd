/**
 * The web's digests, and its HMAC with raw keys.
 * @tag SubtleCrypto
 */

import { DOMException } from "../../events/abort.ts";
import type { Handle } from "../../intrinsics.ts";
import { hmac, isSameSecret } from "../../system/crypto.ts";
import { ts_hash_update } from "../../system/native/crypto.ts";
import { startHash } from "./algorithms.ts";
import { digestOf } from "./hash.ts";
import { type Algorithm, bytesIn, CryptoKey, nameOf, type Source, unsupported } from "./web-key.ts";

function hashFor(algorithm: Algorithm): Handle {
  const name = nameOf(algorithm);
  const hash = name.startsWith("SHA-") && name !== "SHA-224" ? startHash(name) : undefined;
  if (hash === undefined) throw unsupported(name);
  return hash;
}

export async function digest(algorithm: Algorithm, data: Source): Promise<ArrayBufferLike> {
  const hash = hashFor(algorithm);
  ts_hash_update(hash, bytesIn(data));
  return digestOf(hash).buffer;
}

export async function importKey(
  format: string,
  secret: Source,
  algorithm: { name: string; hash: Algorithm },
  extractable: boolean,
  usages: string[],
): Promise<CryptoKey> {
  if (nameOf(algorithm) !== "HMAC") throw unsupported(nameOf(algorithm));
  if (format !== "raw") throw unsupported(format);
  hashFor(algorithm.hash);
  if (secret.byteLength === 0) throw new DOMException("Zero-length key is not supported", "DataError");
  return new CryptoKey(bytesIn(secret).slice(), nameOf(algorithm.hash), extractable, usages);
}

function signature(algorithm: Algorithm, key: CryptoKey, data: Source, usage: string): Uint8Array {
  if (nameOf(algorithm) !== "HMAC" || !key.usages.includes(usage))
    throw new DOMException(`Unable to use this key to ${usage}`, "InvalidAccessError");
  return hmac(hashFor(key.algorithm.hash), key.secret, bytesIn(data));
}

export async function sign(algorithm: Algorithm, key: CryptoKey, data: Source): Promise<ArrayBufferLike> {
  return signature(algorithm, key, data, "sign").buffer;
}

export async function verify(algorithm: Algorithm, key: CryptoKey, claimed: Source, data: Source): Promise<boolean> {
  return isSameSecret(signature(algorithm, key, data, "verify"), bytesIn(claimed));
}
