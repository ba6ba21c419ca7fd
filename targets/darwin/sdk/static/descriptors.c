/* Calls on descriptors whose C form differs from the kernel's. */
#include <fcntl.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "kernel.h"

#define TERMIOS_REQUEST(direction, number) (direction | sizeof(struct termios) << 16 | 't' << 8 | (number))
#define TIOCGETA TERMIOS_REQUEST(0x40000000ul, 0x13)
#define TIOCSETA TERMIOS_REQUEST(0x80000000ul, 0x14)

#define RETURN_WITH_OPTIONAL_ARGUMENT(number, first, second)                                                           \
  va_list rest;                                                                                                        \
  long third;                                                                                                          \
  va_start(rest, second);                                                                                              \
  third = va_arg(rest, long);                                                                                          \
  va_end(rest);                                                                                                        \
  return (int)__kernel(number, first, second, third)

int open(const char *path, int flags, ...) {
  RETURN_WITH_OPTIONAL_ARGUMENT(SYS_open, path, flags);
}

int fcntl(int fd, int command, ...) {
  RETURN_WITH_OPTIONAL_ARGUMENT(SYS_fcntl, fd, command);
}

int ioctl(int fd, unsigned long request, ...) {
  RETURN_WITH_OPTIONAL_ARGUMENT(SYS_ioctl, fd, request);
}

off_t lseek(int fd, off_t offset, int whence) {
  unsigned long first;
  /* A failure leaves this alone, so that both halves are -1. */
  __second_result = -1;
  first = (unsigned long)__kernel(SYS_lseek, fd, WIDE(offset), whence);
#if defined(__LP64__)
  return (off_t)first;
#elif defined(__BIG_ENDIAN__)
  return (off_t)((uint64_t)first << 32 | (unsigned long)__second_result);
#else
  return (off_t)((uint64_t)__second_result << 32 | first);
#endif
}

int pipe(int ends[2]) {
  long reading = __kernel(SYS_pipe);
  if (reading < 0) return -1;
  ends[0] = (int)reading;
  ends[1] = (int)__second_result;
  return 0;
}

int tcgetattr(int fd, struct termios *settings) {
  return (int)__kernel(SYS_ioctl, fd, TIOCGETA, settings);
}

int tcsetattr(int fd, int when, const struct termios *settings) {
  return (int)__kernel(SYS_ioctl, fd, TIOCSETA + (unsigned long)when, settings);
}

int isatty(int fd) {
  struct termios settings;
  return tcgetattr(fd, &settings) == 0;
}
