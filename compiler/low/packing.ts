/** Seven bits to a byte, lowest first. The top bit of each says that more follow. */
export function packedNumber(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...packedNumber(value >>> 7)];
}
