import { encodeHex } from "tsc2c:bytes";
import { sha256 } from "tsc2c:crypto";

export function hashOf(bytes: Uint8Array): string {
  return encodeHex(sha256(bytes).subarray(0, 16));
}
