import { formatAddress } from "../../net/address.ts";
import { decodeUtf8, encodeHex, findByte } from "../../system/bytes.ts";
import { check } from "../../system/errors.ts";
import * as kernel from "../../system/native/interfaces.ts";
import { ts_target_is_mac } from "../../system/native/machine.ts";

// Offsets in an entry. Only a Mac has the address's length, and addresses of other families than IPv4's.
const NAME_SIZE = 16;
const LENGTH = 16;
const FAMILY = 17;
const HARDWARE_ON_LINUX = 18;
const IPV4 = 20;
const LINK_NAME_SIZE = 21;
const LINK_ADDRESS_SIZE = 22;
const LINK_NAME = 24;

const AF_INET = 2;
const AF_LINK = 18;
const UP_AND_RUNNING = 0x41;
const LOOPBACK = 8;
const HARDWARE_SIZE = 6;
const LIST_SIZE = 65536;

interface Interface {
  address: string;
  netmask: string;
  family: "IPv4";
  mac: string;
  internal: boolean;
  cidr: string;
}

function ipv4In(entry: Uint8Array): number {
  return (entry[IPV4] << 24) | (entry[IPV4 + 1] << 16) | (entry[IPV4 + 2] << 8) | entry[IPV4 + 3];
}

function hardwareAt(entry: Uint8Array, start: number): string {
  const pairs: string[] = [];
  for (let at = start; at < start + HARDWARE_SIZE; at++) pairs.push(encodeHex(entry.subarray(at, at + 1)));
  return pairs.join(":");
}

/** Undefined for an interface that is down, or has gone since it was listed. */
function describe(entry: Uint8Array, listedHardware: string | undefined): Interface | undefined {
  const flags = kernel.ts_interface_flags(entry.slice());
  const masked = entry.slice();
  if (flags < 0 || (flags & UP_AND_RUNNING) !== UP_AND_RUNNING || kernel.ts_interface_mask(masked) < 0)
    return undefined;
  const asked = entry.slice();
  if (kernel.ts_interface_hardware(asked) < 0) asked.fill(0);
  const address = formatAddress(ipv4In(entry));
  const mask = ipv4In(masked);
  const mac = listedHardware ?? hardwareAt(asked, HARDWARE_ON_LINUX);
  const cidr = `${address}/${Math.clz32(~mask)}`;
  return { address, netmask: formatAddress(mask), family: "IPv4", mac, internal: (flags & LOOPBACK) !== 0, cidr };
}

/** IPv4 addresses only. */
export function networkInterfaces(): Record<string, Interface[]> {
  const list = new Uint8Array(LIST_SIZE);
  const end = check(kernel.ts_interface_list(list), "ioctl");
  const isMac = ts_target_is_mac();
  const hardware = new Map<string, string>();
  const found = new Map<string, Interface[]>();
  for (let at = 0; at < end; ) {
    const size = Math.max(kernel.ts_interface_entry_size(), isMac ? NAME_SIZE + list[at + LENGTH] : 0);
    if (at + size > end) break;
    const entry = list.subarray(at, at + size);
    at += size;
    const name = decodeUtf8(entry.subarray(0, findByte(entry, 0)));
    const family = isMac ? entry[FAMILY] : AF_INET;
    if (family === AF_LINK && entry[LINK_ADDRESS_SIZE] === HARDWARE_SIZE)
      hardware.set(name, hardwareAt(entry, LINK_NAME + entry[LINK_NAME_SIZE]));
    const described = family === AF_INET ? describe(entry, hardware.get(name)) : undefined;
    if (described !== undefined) found.set(name, [...(found.get(name) ?? []), described]);
  }
  return Object.fromEntries(found);
}
