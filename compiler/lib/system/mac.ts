// tsc2c:mac: what only a Mac has. Every call is safe to make on other systems.

import { parseDigits } from "./bytes.ts";
import { check, isError } from "./errors.ts";
import { ts_mac_exchange, ts_mac_finder_info } from "./native/mac.ts";
import { ts_sysctl_text } from "./native/machine.ts";

const CTL_KERN = 1;
const KERN_OSRELEASE = 2;
const FINDER_INFO_SIZE = 32;

function isSupported(result: number, syscall: string, path: string): boolean {
  // Volumes without the feature answer in any of these ways.
  if (isError(result, "ENOTSUP") || isError(result, "EINVAL") || isError(result, "EXDEV")) return false;
  check(result, syscall, path);
  return true;
}

/** Swaps the contents of two files at one stroke. Returns false where the volume cannot. */
export function exchangeData(first: string, second: string): boolean {
  return isSupported(ts_mac_exchange(first, second), "exchangedata", first);
}

/** The 32 bytes that hold a file's type, creator and Finder flags, where the volume has them. */
export function readFinderInfo(path: string): Uint8Array | undefined {
  const info = new Uint8Array(FINDER_INFO_SIZE);
  return isSupported(ts_mac_finder_info(path, info, false), "getattrlist", path) ? info : undefined;
}

export function writeFinderInfo(path: string, info: Uint8Array): void {
  check(ts_mac_finder_info(path, info, true), "setattrlist", path);
}

/** The kernel's release, such as "1.3.1" on Mac OS X 10.0. */
export function darwinRelease(): string | undefined {
  return ts_sysctl_text(CTL_KERN, KERN_OSRELEASE);
}

/** "10.0" to "10.15", then "11" and on. */
export function macOsVersion(): string | undefined {
  const release = darwinRelease();
  if (release === undefined) return undefined;
  const major = parseDigits(release.split(".")[0]);
  if (major < 5) return release.startsWith("1.4") ? "10.1" : "10.0";
  // Apple went from 15 to 26.
  return major < 20 ? `10.${major - 4}` : `${major < 25 ? major - 9 : major + 1}`;
}
