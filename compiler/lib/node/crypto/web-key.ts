// The keys and arguments of `crypto.subtle`.

import { DOMException } from "../../events/abort.ts";
import { ArgumentError } from "../../system/errors.ts";
import { bytesOfData } from "../encodings.ts";

export type Algorithm = string | { name: string };
export type Source = ArrayBuffer | ArrayBufferView;

export function nameOf(algorithm: Algorithm): string {
  return (typeof algorithm === "string" ? algorithm : algorithm.name).toUpperCase();
}

export function unsupported(name: string): DOMException {
  return new DOMException(`${name} is not supported`, "NotSupportedError");
}

export function bytesIn(source: Source): Uint8Array {
  if (typeof source === "string") throw new ArgumentError("ERR_INVALID_ARG_TYPE", "The data must be bytes, not text");
  return bytesOfData(source);
}

export class CryptoKey {
  readonly type = "secret";
  readonly extractable: boolean;
  readonly algorithm: { name: string; hash: { name: string }; length: number };
  readonly usages: string[];
  /** @internal */
  readonly secret: Uint8Array;

  constructor(secret: Uint8Array, hash: string, extractable: boolean, usages: string[]) {
    this.secret = secret;
    this.algorithm = { name: "HMAC", hash: { name: hash }, length: secret.length * 8 };
    this.extractable = extractable;
    this.usages = [...usages];
  }
}
