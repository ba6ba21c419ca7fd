// The part of node:crypto that BearSSL's TLS code brings along anyway: randomness and SHA-256.

import { encodeHex } from "../system/bytes.ts";
import { Sha256 } from "../system/crypto.ts";
import { SystemError } from "../system/errors.ts";
import { randomBytes as secureBytes } from "../system/random.ts";
import { type Buffer, bufferOver } from "./buffer.ts";
import { bytesOf, decodeText } from "./encodings.ts";

export function randomBytes(count: number): Buffer {
  return bufferOver(secureBytes(count));
}

export function getRandomValues<T extends ArrayBufferView>(target: T): T {
  new Uint8Array(target.buffer, target.byteOffset, target.byteLength).set(secureBytes(target.byteLength));
  return target;
}

export function randomUUID(): string {
  const bytes = secureBytes(16);
  // The version, 4, and the variant.
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = encodeHex(bytes);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

class Hash {
  private state: Sha256 | undefined = new Sha256();

  update(data: string | Uint8Array, encoding?: string): this {
    this.unfinished().update(bytesOf(data, encoding));
    return this;
  }

  /** @specialize */
  digest(encoding?: string): string | Buffer {
    const digest = this.unfinished().digest();
    this.state = undefined;
    return encoding === undefined ? bufferOver(digest) : decodeText(digest, encoding);
  }

  private unfinished(): Sha256 {
    if (this.state === undefined) throw new SystemError("ERR_CRYPTO_HASH_FINALIZED", "Digest already called");
    return this.state;
  }
}

export function createHash(algorithm: string): Hash {
  if (!["sha256", "SHA256", "sha-256", "SHA-256"].includes(algorithm))
    throw new Error(`Digest method not supported: ${algorithm}. Use sha256.`);
  return new Hash();
}
