#include "system/posix.h"
#include "system/clock.h"

#include <sys/resource.h>
#include <time.h>

static double milliseconds(const struct timeval *time) {
  return (double)time->tv_sec * 1e3 + (double)time->tv_usec / 1e3;
}

double ts_system_now(void) {
  struct timeval now;
  gettimeofday(&now, NULL);
  return milliseconds(&now);
}

double ts_steady_time(void) {
#if defined(CLOCK_MONOTONIC) && !defined(__APPLE__)
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
#else
  return ts_system_now();
#endif
}

double ts_processor_time(int in_kernel) {
  struct rusage usage;
  if (getrusage(RUSAGE_SELF, &usage) < 0) return 0;
  return milliseconds(in_kernel ? &usage.ru_stime : &usage.ru_utime);
}

ts_i32 ts_fine_counter(void) {
#if defined(__GNUC__) && (defined(__ppc__) || defined(__powerpc__))
  register ts_i32 ticks __asm__("r3");
  /* mftb r3. LLVM would assemble that name as mfspr, which a G3 is not required to take. */
  __asm__ __volatile__(".long 0x7c6c42e6" : "=r"(ticks));
  return ticks;
#else
  struct timeval now;
  gettimeofday(&now, NULL);
  return (ts_i32)now.tv_usec;
#endif
}
