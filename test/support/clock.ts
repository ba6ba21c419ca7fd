import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runCommand } from "./run.ts";
import { scratchDirectory } from "./scratch.ts";

const LIBRARY = `
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
static long step(void) { return access(getenv("CLOCK_SWITCH"), F_OK) == 0 ? atol(getenv("CLOCK_STEP")) : 0; }
int clock_gettime(clockid_t id, struct timespec *now) {
  int result = ((int (*)(clockid_t, struct timespec *))dlsym(RTLD_NEXT, "clock_gettime"))(id, now);
  if (id == CLOCK_REALTIME) now->tv_sec += step();
  return result;
}
int gettimeofday(struct timeval *now, void *zone) {
  struct timespec exact;
  clock_gettime(CLOCK_REALTIME, &exact);
  now->tv_sec = exact.tv_sec;
  now->tv_usec = exact.tv_nsec / 1000;
  return 0;
}`;

/** An environment whose date is off by some seconds once the file $CLOCK_SWITCH exists. It works on qemu too. */
export async function steppedClock(seconds: number) {
  const folder = scratchDirectory();
  writeFileSync(join(folder, "clock.c"), LIBRARY);
  const command = ["cc", "-shared", "-fPIC", "clock.c", "-o", "clock.so", "-ldl"];
  expect(await runCommand(command, { cwd: folder })).toMatchObject({ status: 0 });
  return { LD_PRELOAD: join(folder, "clock.so"), CLOCK_SWITCH: join(folder, "switch"), CLOCK_STEP: String(seconds) };
}
