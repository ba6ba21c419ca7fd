import { setting } from "../system/environment.ts";
import { SystemError } from "../system/errors.ts";
import { darwinRelease } from "../system/mac.ts";
import * as machine from "../system/native/machine.ts";
import { linuxFact, linuxKilobytes } from "./os/linux.ts";

export * as constants from "./os/constants.ts";
export { cpus } from "./os/cpus.ts";
export { networkInterfaces } from "./os/interfaces.ts";
export { userInfo } from "./os/users.ts";

// Names for sysctl.
const CTL_KERN = 1;
const KERN_HOSTNAME = 10;
const KERN_VERSION = 4;
const CTL_HW = 6;
const HW_PHYSMEM = 5;
const HW_MEMSIZE = 24;

export const EOL = "\n";
export const devNull = "/dev/null";

export function platform(): string {
  return machine.ts_target_is_mac() ? "darwin" : "linux";
}

export function type(): string {
  return machine.ts_target_is_mac() ? "Darwin" : "Linux";
}

export function arch(): string {
  return machine.ts_target_processor();
}

/** The order that typed arrays show, on every machine. */
export function endianness(): string {
  return "LE";
}

export function release(): string {
  return machine.ts_target_is_mac() ? (darwinRelease() ?? "") : linuxFact("sys/kernel/osrelease");
}

export function version(): string {
  return machine.ts_target_is_mac()
    ? (machine.ts_sysctl_text(CTL_KERN, KERN_VERSION) ?? "")
    : linuxFact("sys/kernel/version");
}

export function hostname(): string {
  if (!machine.ts_target_is_mac()) return linuxFact("sys/kernel/hostname");
  return machine.ts_sysctl_text(CTL_KERN, KERN_HOSTNAME) ?? "localhost";
}

export function totalmem(): number {
  if (!machine.ts_target_is_mac()) return linuxKilobytes("meminfo", "MemTotal");
  return machine.ts_sysctl_number(CTL_HW, HW_MEMSIZE) || machine.ts_sysctl_number(CTL_HW, HW_PHYSMEM);
}

/** There are no threads. */
export function availableParallelism(): number {
  return 1;
}

/** A static program cannot ask NetInfo or Directory Services, so it has only HOME to go by. */
export function homedir(): string {
  const home = setting("HOME");
  if (home === undefined) throw new SystemError("ENOENT", "the home directory is unknown, because HOME is not set");
  return home;
}

export function tmpdir(): string {
  const folder = setting("TMPDIR") ?? setting("TMP") ?? setting("TEMP") ?? "/tmp";
  return folder.length > 1 && folder.endsWith("/") ? folder.slice(0, -1) : folder;
}
