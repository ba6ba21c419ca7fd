/* Memory, the clock and sysctl. */
#include "simulator.h"

#include <sys/mman.h>
#include <sys/time.h>

#define DARWIN_SHARED 1
#define DARWIN_PRIVATE 2
#define DARWIN_FIXED 0x10
#define DARWIN_ANONYMOUS 0x1000
#define MEMORY_SIZE (128u << 20)
#define NAME(group, item) ((group) << 8 | (item))

long sys_mmap(const long *argument) {
  static const translation known[] = {
      {DARWIN_SHARED, MAP_SHARED},
      {DARWIN_PRIVATE, MAP_PRIVATE},
      {DARWIN_FIXED, MAP_FIXED},
      {DARWIN_ANONYMOUS, MAP_ANONYMOUS | MAP_NORESERVE},
  };
  size_t size = (size_t)argument[1];
  int protection = (int)argument[2], flags = (int)argument[3], fd = (int)argument[4];
  if (flags & ~(DARWIN_SHARED | DARWIN_PRIVATE | DARWIN_FIXED | DARWIN_ANONYMOUS)) {
    violation("the mmap flags %#x are not simulated", flags);
  }
  if (size == 0) return release < OSX_10_5 ? 0 : fail(EINVAL);
  if (!IS_64_BIT && (long)size < 0) return fail(EINVAL);
  if (flags & DARWIN_ANONYMOUS) {
    if (fd != -1 || wide_argument(argument + 5) != 0) return fail(EINVAL);
    if (release < OSX_10_1) protection = PROT_READ | PROT_WRITE;
  }
  flags = (int)flags_to_native(known, COUNT(known), (unsigned)flags);
  return (long)mmap((void *)argument[0], size, protection, flags, fd, wide_argument(argument + 5));
}

long sys_munmap(const long *argument) {
  return munmap((void *)argument[0], (size_t)argument[1]);
}

long sys_mprotect(const long *argument) {
  return mprotect((void *)argument[0], (size_t)argument[1], (int)argument[2]);
}

long sys_gettimeofday(const long *argument) {
  struct timeval now;
  gettimeofday(&now, NULL);
  if (argument[1] != 0) set_field(argument[1], 0, 8, 0);
  if (argument[0] == 0) return 0;
  if (release >= OSX_10_2 && release < OSX_10_12) {
    second_result = now.tv_usec;
    return now.tv_sec;
  }
  set_field(argument[0], 0, sizeof(long), (uint64_t)now.tv_sec);
  set_field(argument[0], sizeof(long), 4, (uint64_t)now.tv_usec);
  if (release >= OSX_10_12 && argument[2] != 0) set_field(argument[2], 0, 8, (uint64_t)now.tv_usec);
  return 0;
}

static long answer(const long *argument, const void *value, size_t size) {
  size_t *room = (size_t *)argument[3];
  if (argument[2] != 0 && *room < size) return fail(ENOMEM);
  if (argument[2] != 0) memcpy((void *)argument[2], value, size);
  *room = size;
  return 0;
}

static long answer_text(const long *argument, const char *text) {
  return answer(argument, text, strlen(text) + 1);
}

static long answer_number(const long *argument, uint32_t value) {
  return answer(argument, &value, sizeof value);
}

/* Stands for the kernel's counters, which programs only hash, with some of Linux's. */
static long answer_counters(const long *argument, size_t size) {
  char bytes[128] = {0};
  int fd = open("/proc/loadavg", O_RDONLY);
  if (fd >= 0 && read(fd, bytes, sizeof bytes) < 0) bytes[0] = 0;
  if (fd >= 0) close(fd);
  return answer(argument, bytes, size);
}

static long answer_boot_time(const long *argument) {
  long time[2] = {0, 0};
  char word[64];
  FILE *counters = fopen("/proc/stat", "r");
  if (counters == NULL) return -1;
  while (fscanf(counters, "%63s", word) == 1 && strcmp(word, "btime") != 0) continue;
  if (fscanf(counters, "%ld", &time[0]) != 1) violation("Linux does not tell when it started");
  fclose(counters);
  return answer(argument, time, sizeof time);
}

long sys_sysctl(const long *argument) {
  const int *name = (const int *)argument[0];
  char host[256] = {0};
  if ((unsigned)argument[1] < 2) return fail(EINVAL);
  if (argument[4] != 0) return fail(EPERM);
  switch (NAME(name[0], name[1])) {
  case NAME(1, 1):
    return answer_text(argument, "Darwin");
  case NAME(1, 2):
    return answer_text(argument, kernel_version);
  case NAME(1, 10):
    gethostname(host, sizeof host - 1);
    return answer_text(argument, host);
  case NAME(6, 2):
    return answer_text(argument, "Simulator1,1");
  case NAME(6, 3):
    return answer_number(argument, 1);
  case NAME(6, 5):
  case NAME(6, 6):
    return answer_number(argument, MEMORY_SIZE);
  case NAME(6, 7):
    return answer_number(argument, 4096);
  case NAME(1, 21):
    return answer_boot_time(argument);
  case NAME(2, 2):
    return answer_counters(argument, 2 * sizeof(long));
  case NAME(1, 14):
  case NAME(4, 2):
    return answer_counters(argument, 128);
  default:
    return fail(EOPNOTSUPP);
  }
}
