/** Loopback, link-local, and the ranges kept for private networks and carriers. */
export function isPrivateAddress(address: string): boolean {
  const [first, second] = address.split(".").map((part) => Number(part));
  if (first === 10 || first === 127) return true;
  if (first === 172) return second >= 16 && second <= 31;
  if (first === 100) return second >= 64 && second <= 127;
  return (first === 192 && second === 168) || (first === 169 && second === 254);
}
