import { concatBytes } from "tsc2c:bytes";
import type { Response } from "tsc2c:http";

/** Reads until the body ends or at least `limit` bytes have come, and drops the rest. */
export async function readBody(response: Response, limit: number): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  for (let size = 0; size < limit; ) {
    const bytes = await response.read();
    if (bytes === undefined) break;
    parts.push(bytes);
    size += bytes.length;
  }
  response.cancel();
  return concatBytes(parts);
}
