// Addresses and ports, as Node's modules write them.

import { formatAddress, parseAddress } from "../../net/address.ts";
import { parseDigits } from "../../system/bytes.ts";
import { errorOf, type SystemError } from "../../system/errors.ts";
import { ts_socket_noted_address, ts_socket_noted_port, ts_socket_port } from "../../system/native/sockets.ts";

export interface Endpoint {
  address: string;
  family: string;
  port: number;
}

export function notedEndpoint(): Endpoint {
  return { address: formatAddress(ts_socket_noted_address()), family: "IPv4", port: ts_socket_noted_port() };
}

export function localEndpoint(fd: number): Endpoint | undefined {
  return fd < 0 || ts_socket_port(fd) < 0 ? undefined : notedEndpoint();
}

export function isIPv4(text: unknown): boolean {
  const address = typeof text === "string" ? parseAddress(text) : undefined;
  return address !== undefined && formatAddress(address) === text;
}

function isZone(zone: string): boolean {
  for (const character of zone) {
    const letter = character.charCodeAt(0) | 0x20;
    if (!(letter >= 0x61 && letter <= 0x7a) && !"0123456789-.:".includes(character)) return false;
  }
  return zone !== "";
}

export function isIPv6(text: unknown): boolean {
  if (typeof text !== "string") return false;
  const percent = text.indexOf("%");
  if (percent >= 0 && !isZone(text.slice(percent + 1))) return false;
  let address = percent < 0 ? text : text.slice(0, percent);
  const tail = address.lastIndexOf(":") + 1;
  if (isIPv4(address.slice(tail))) address = `${address.slice(0, tail)}0:0`;
  const halves = address.split("::");
  const groups = halves.flatMap((half) => (half === "" ? [] : half.split(":")));
  if (groups.some((group) => group.length > 4 || parseDigits(group, 16) < 0)) return false;
  return halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
}

export function isIP(text: unknown): number {
  return isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0;
}

/** @name RangeError */
class PortError extends RangeError {
  /** @enumerable */
  code = "ERR_SOCKET_BAD_PORT";
}

export function portNumber(given: unknown): number {
  const port = typeof given === "number" ? given : typeof given === "string" ? parseDigits(given.trim()) : -1;
  if ((port & 0xffff) === port) return port;
  throw new PortError(`Port should be >= 0 and < 65536. Received ${given}.`);
}

/** A string that is no number names a socket in the file system. */
export function refusePath(given: unknown): void {
  if (typeof given === "string" && !(Number(given) >= 0))
    throw new TypeError(`Sockets in the file system are not supported, and "${given}" is not a port.`);
}

/** As in "connect ECONNREFUSED 127.0.0.1:80". */
export function socketError(result: number, syscall: string, address?: string, port?: number): SystemError {
  const error: SystemError & Partial<Endpoint> = errorOf(result, syscall);
  const reason = syscall === "listen" ? error.message.slice(0, error.message.lastIndexOf(",")) : error.code;
  error.message = `${syscall} ${reason}`;
  if (address === undefined) return error;
  error.message += port ? ` ${address}:${port}` : ` ${address}`;
  error.address = address;
  if (port) error.port = port;
  return error;
}
