import type { Handle } from "../../intrinsics.ts";
import { lowerAscii } from "../../system/bytes.ts";
import * as native from "../../system/native/crypto.ts";

export function getHashes(): string[] {
  return ["md5", "sha1", "sha224", "sha256", "sha384", "sha512"];
}

/**
 * A new state of a hash, or undefined for an unknown name. A program that gives a usual name links only that hash.
 * @specialize
 */
export function startHash(name: string): Handle | undefined {
  if (name === "sha256" || name === "SHA-256") return native.ts_sha256_new();
  if (name === "sha1" || name === "SHA-1") return native.ts_sha1_new();
  if (name === "md5") return native.ts_md5_new();
  if (name === "sha512" || name === "SHA-512") return native.ts_sha512_new();
  if (name === "sha384" || name === "SHA-384") return native.ts_sha384_new();
  if (name === "sha224") return native.ts_sha224_new();
  const plain = lowerAscii(name).replace("rsa-", "").replace("sha-", "sha");
  return plain === name ? undefined : startHash(plain);
}
