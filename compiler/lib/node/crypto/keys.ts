// Key objects, for secret keys only.

import { throwWithCode } from "../../core/modules.ts";
import { Buffer } from "../buffer.ts";
import { bytesOfData } from "../encodings.ts";

export class KeyObject {
  private readonly bytes: Buffer;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  get type(): string {
    return "secret";
  }

  get symmetricKeySize(): number {
    return this.bytes.length;
  }

  export(options?: { format?: string }): Buffer | { kty: string; k: string } {
    return options?.format === "jwk" ? { kty: "oct", k: this.bytes.toString("base64url") } : Buffer.from(this.bytes);
  }
}

/** It is here since packages try a key as a public one first, and test for this function to learn of key objects. */
export function createPublicKey(_key: unknown): never {
  return throwWithCode("Public and private keys are not supported.", "ERR_NOT_SUPPORTED");
}

/**
 * Packages take for a secret whatever `createPublicKey` refuses. A public key must not get through that way, since anyone
 * who has it could then sign.
 */
export function createSecretKey(key: string | ArrayBuffer | ArrayBufferView, encoding?: string): KeyObject {
  const bytes = Buffer.from(bytesOfData(key, encoding));
  return bytes.includes("-----BEGIN ") ? createPublicKey(key) : new KeyObject(bytes);
}
