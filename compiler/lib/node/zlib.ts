// DEFLATE and gzip. There is no Brotli.

import { crc32 as checksum } from "../system/zlib.ts";
import { bytesOf } from "./encodings.ts";

export * as constants from "./zlib/constants.ts";
// Old packages take the constants from the module itself.
export * from "./zlib/constants.ts";
export * from "./zlib/streams.ts";
export * from "./zlib/whole.ts";

export function crc32(data: string | ArrayBufferView, value = 0): number {
  return checksum(bytesOf(data, undefined), value);
}
