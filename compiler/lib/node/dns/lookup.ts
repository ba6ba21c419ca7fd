import { formatAddress } from "../../net/address.ts";
import { findAddresses } from "../../net/lookup.ts";
import { ArgumentError, SystemError } from "../../system/errors.ts";
import { isIPv6 } from "../net/addresses.ts";

export type LookupOptions = number | { family?: number | string; all?: boolean } | undefined;

export interface Found {
  address: string;
  family: number;
}

function notFound(host: string): Error {
  const error: SystemError & { hostname?: string } = new SystemError("ENOTFOUND", `getaddrinfo ENOTFOUND ${host}`);
  error.syscall = "getaddrinfo";
  error.hostname = host;
  return error;
}

/** At least one. */
export async function addressesNamed(host: string, signal?: AbortSignal): Promise<string[]> {
  try {
    return (await findAddresses(host, signal)).map(formatAddress);
  } catch (error) {
    throw error instanceof SystemError && error.code === "ENOTFOUND" ? notFound(host) : error;
  }
}

export function wantsAll(options: LookupOptions): boolean {
  return typeof options === "object" && options?.all === true;
}

/** Throws at once for a wrong argument. Only IPv4 addresses are looked for. */
export function findHost(host: string, options: LookupOptions): Promise<Found[]> {
  if (typeof host !== "string")
    throw new ArgumentError("ERR_INVALID_ARG_TYPE", 'The "hostname" argument must be of type string.');
  const family = (typeof options === "object" ? options?.family : options) ?? 0;
  const wantsSix = family === 6 || family === "IPv6";
  if (!wantsSix && family !== 0 && family !== 4 && family !== "IPv4")
    throw new ArgumentError("ERR_INVALID_ARG_VALUE", "The argument 'family' must be one of: 0, 4, 6.");
  if (isIPv6(host)) return Promise.resolve([{ address: host, family: 6 }]);
  if (wantsSix) return Promise.reject(notFound(host));
  return addressesNamed(host).then((addresses) => addresses.map((address) => ({ address, family: 4 })));
}
