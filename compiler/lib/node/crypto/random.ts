import { DOMException } from "../../events/abort.ts";
import { encodeHex } from "../../system/bytes.ts";
import { checkRange } from "../../system/errors.ts";
import { randomBytes as secureBytes } from "../../system/random.ts";
import { type Buffer, bufferOver } from "../buffer.ts";
import { bytesOfData } from "../encodings.ts";
import { type Answer, answer } from "../fs/later.ts";

const POOL_SIZE = 1024;
const INTEGER_RANGE = 2 ** 48;
const WEB_QUOTA = 65536;

type Target = ArrayBuffer | ArrayBufferView;

/** Each use of the generator has a fixed cost, which short requests share. What is handed out is wiped from here. */
let pool: Uint8Array = new Uint8Array(0);
let used = 0;

function draw(count: number): Uint8Array {
  if (count > POOL_SIZE / 8) return secureBytes(count);
  if (used + count > pool.length) {
    pool = secureBytes(POOL_SIZE);
    used = 0;
  }
  const bytes = pool.slice(used, used + count);
  pool.fill(0, used, used + count);
  used += count;
  return bytes;
}

/** @specialize */
export function randomBytes(count: number, callback?: Answer<Buffer>): unknown {
  checkRange("size", count, 0, 2147483647);
  const make = (): Buffer => bufferOver(draw(count));
  return callback === undefined ? make() : answer(undefined, callback, make);
}

/** The offset and the size count elements. */
export function randomFillSync<T extends Target>(target: T, offset = 0, size?: number): T {
  const width = (target as { BYTES_PER_ELEMENT?: number }).BYTES_PER_ELEMENT ?? 1;
  const bytes = bytesOfData(target);
  const length = bytes.length / width;
  checkRange("offset", offset, 0, length);
  checkRange("size", size ?? 0, 0, length - offset);
  bytes.set(draw((size ?? length - offset) * width), offset * width);
  return target;
}

export function randomFill<T extends Target>(target: T, ...rest: unknown[]): void {
  const callback = rest.pop() as Answer<T>;
  randomFillSync(target, rest.at(0) as number | undefined, rest.at(1) as number | undefined);
  answer(undefined, callback, () => target);
}

export function getRandomValues<T extends ArrayBufferView>(target: T): T {
  if (target instanceof Float32Array || target instanceof Float64Array || target instanceof DataView)
    throw new DOMException("The data argument must be an integer-type TypedArray", "TypeMismatchError");
  if (target.byteLength > WEB_QUOTA)
    throw new DOMException("The requested length exceeds 65,536 bytes", "QuotaExceededError");
  return randomFillSync(target);
}

function integerBetween(least: number, bound: number): number {
  checkRange("min", least, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checkRange("max", bound, least + 1, Math.min(least + INTEGER_RANGE - 1, Number.MAX_SAFE_INTEGER));
  const range = bound - least;
  for (;;) {
    let drawn = 0;
    for (const byte of draw(6)) drawn = drawn * 256 + byte;
    // The last, incomplete run of the range would favour small results.
    if (drawn < INTEGER_RANGE - (INTEGER_RANGE % range)) return least + (drawn % range);
  }
}

/** @specialize */
export function randomInt(first: number, second?: number | Answer<number>, third?: Answer<number>): unknown {
  const result = typeof second === "number" ? integerBetween(first, second) : integerBetween(0, first);
  const callback = typeof second === "function" ? second : third;
  return callback === undefined ? result : answer(undefined, callback, () => result);
}

export function randomUUID(): string {
  const bytes = draw(16);
  // The version, 4, and the variant.
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = encodeHex(bytes);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}
