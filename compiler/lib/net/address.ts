// IPv4 addresses. C takes one as an integer whose high byte is its first number.

import { parseDigits } from "../system/bytes.ts";

/** Undefined for anything but four decimal numbers. */
export function parseAddress(text: string): number | undefined {
  const parts = text.split(".");
  let address = 0;
  for (const part of parts) {
    const byte = parseDigits(part);
    if (byte < 0 || byte > 255) return undefined;
    address = (address << 8) | byte;
  }
  return parts.length === 4 ? address : undefined;
}

export function formatAddress(address: number): string {
  return `${(address >> 24) & 255}.${(address >> 16) & 255}.${(address >> 8) & 255}.${address & 255}`;
}

export function isLoopback(host: string): boolean {
  return host === "localhost" || (parseAddress(host) ?? 0) >> 24 === 127;
}
