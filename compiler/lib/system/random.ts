// tsc2c:random: randomness fit for keys, also on Mac OS X 10.0, which has no random device.
//
// One of three sources must be there: the device, a seed file, or the timing of keystrokes. Clocks and kernel counters
// are mixed in too but never counted, since other users of the machine can read or guess them.

import { O_CREAT, O_RDONLY, O_RDWR } from "../node/fs/constants.ts";
import { writeFully } from "../node/fs/descriptors.ts";
import { equalBytes } from "./bytes.ts";
import { setting } from "./environment.ts";
import { check, errorOf, isError, SystemError } from "./errors.ts";
import { ts_fine_counter, ts_system_now } from "./native/clock.ts";
import { ts_generator_fill, ts_generator_mix, ts_generator_new } from "./native/crypto.ts";
import * as files from "./native/files.ts";
import { ts_sysctl_bytes } from "./native/machine.ts";
import { ts_process_id } from "./native/process.ts";

const SEED_SIZE = 64;
/** At two bits of timing each, which is far less than a typist gives. */
const KEYSTROKES = 64;
const TIMING_SAMPLES = 16;
/** The process table, boot time, load, free memory, and the IP, TCP and UDP statistics. */
const KERNEL_COUNTERS = [
  [1, 14, 0],
  [1, 21],
  [2, 2],
  [6, 6],
  [4, 2, 0, 12],
  [4, 2, 6, 4],
  [4, 2, 17, 2],
];

const generator = ts_generator_new();
let seedFile = `${setting("HOME") ?? ""}/.tsc2c-entropy`;
let isSeeded = false;
/** Why the seed file could not be used, once it has been tried. */
let seedFault: string | undefined;
let keystrokes = 0;
let lastKey: Uint8Array = new Uint8Array(0);

/** Names the file of 64 random bytes that is used, and rewritten, on the first call that needs randomness. */
export function useSeedFile(path: string): void {
  seedFile = path;
  seedFault = undefined;
}

function mixTime(): void {
  const sample = new Float64Array(3);
  sample[0] = ts_fine_counter();
  sample[1] = ts_system_now();
  sample[2] = ts_process_id(false);
  ts_generator_mix(generator, new Uint8Array(sample.buffer));
}

function mixMachineState(): void {
  const counters = new Uint8Array(16384);
  for (const name of KERNEL_COUNTERS) {
    const size = ts_sysctl_bytes(new Int32Array(name), counters);
    // A table that is too long fails, but leaves its start behind.
    if (size >= 0 || isError(size, "ENOMEM"))
      ts_generator_mix(generator, size >= 0 ? counters.subarray(0, size) : counters);
  }
  for (let i = 0; i < TIMING_SAMPLES; i++) {
    files.ts_path_access(seedFile, 0);
    mixTime();
  }
}

/** Returns whether a whole seed was there. A crash can leave a file full of zeros, which is none. */
function mixSeedFrom(fd: number): boolean {
  const seed = new Uint8Array(SEED_SIZE);
  let size = 0;
  for (let count = 1; count > 0 && size < SEED_SIZE; size += count) {
    count = Math.max(files.ts_file_read(fd, seed, size, SEED_SIZE - size), 0);
  }
  ts_generator_mix(generator, seed);
  return size === SEED_SIZE && !equalBytes(seed, new Uint8Array(SEED_SIZE));
}

function mixDevice(): boolean {
  const fd = files.ts_file_open("/dev/urandom", O_RDONLY, 0);
  if (fd < 0) return false;
  const isWhole = mixSeedFrom(fd);
  files.ts_file_close(fd);
  return isWhole;
}

/**
 * Mixes in the seed file and replaces its contents, under a lock, so that no two runs start from the same seed.
 * Returns what kept it from doing so, or "".
 */
function renewSeedFile(flags: number): string {
  const fd = files.ts_file_open(seedFile, flags, 0o600);
  if (fd < 0) return isError(fd, "ENOENT") ? "does not exist" : `cannot be rewritten (${errorOf(fd, "open").code})`;
  try {
    // Some network volumes have no locks. The process id and the time still tell two runs apart.
    files.ts_file_lock(fd, true);
    if (!mixSeedFrom(fd) && !isSeeded) return `does not hold ${SEED_SIZE} random bytes`;
    const seed = new Uint8Array(SEED_SIZE);
    ts_generator_fill(generator, seed);
    check(files.ts_file_chmod(fd, 0o600), "fchmod");
    check(files.ts_file_seek(fd, 0, false), "lseek");
    writeFully(fd, seed);
    check(files.ts_file_sync(fd), "fsync");
    return "";
  } catch (error) {
    return `cannot be rewritten (${(error as SystemError).code})`;
  } finally {
    files.ts_file_close(fd);
  }
}

/** Whether `randomBytes` and TLS will work. If not, ask the user to type, and pass each key to `addKeystroke`. */
export function hasEntropy(): boolean {
  if (isSeeded || seedFault !== undefined) return isSeeded;
  isSeeded = mixDevice();
  if (isSeeded) mixTime();
  else mixMachineState();
  seedFault = renewSeedFile(O_RDWR);
  isSeeded ||= seedFault === "";
  return isSeeded;
}

/**
 * Takes the bytes of one read from a raw terminal, and returns how many more are needed. The last one creates the seed
 * file. A paste counts once, and a key that repeats does not count.
 */
export function addKeystroke(key: Uint8Array): number {
  if (hasEntropy()) return 0;
  mixTime();
  ts_generator_mix(generator, key);
  if (!equalBytes(key, lastKey)) keystrokes++;
  lastKey = key;
  if (keystrokes < KEYSTROKES) return KEYSTROKES - keystrokes;
  isSeeded = true;
  renewSeedFile(O_RDWR | O_CREAT);
  return 0;
}

export function randomBytes(count: number): Uint8Array {
  if (!hasEntropy()) {
    throw new SystemError(
      "ERR_NO_ENTROPY",
      `This system has no random device and the entropy file ${seedFile} ${seedFault}, so nothing can be encrypted ` +
        `safely. On another machine, run \`dd if=/dev/urandom of=entropy bs=${SEED_SIZE} count=1\`, and move the ` +
        `result to ${seedFile}.`,
    );
  }
  const bytes = new Uint8Array(count);
  mixTime();
  ts_generator_fill(generator, bytes);
  return bytes;
}
