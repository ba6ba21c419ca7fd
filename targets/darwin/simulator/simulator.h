/* The simulator plays the Mac OS X kernel to the very file that ships, by translating each system call to Linux.
 *
 * It runs in the program's own process, on the same processor, so a pointer means the same to both. It shares no
 * header with the SDK: Darwin's numbers and offsets are written out again here, so that a wrong one cannot cancel. */
#ifndef SIMULATOR_H
#define SIMULATOR_H

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define IS_64_BIT (sizeof(long) == 8)
#define BY_WORD(on32, on64) (IS_64_BIT ? (on64) : (on32))

/* Releases, by Darwin's major version. */
enum { OSX_10_0 = 1, OSX_10_1 = 5, OSX_10_2, OSX_10_3, OSX_10_4, OSX_10_5, OSX_10_12 = 16, MACOS_15 = 24 };

extern int release;
extern const char *kernel_version;
/* When the program started, by the clock that stamps files. */
extern struct timespec start_time;

#define DESCRIPTOR_LIMIT 256

/* The most that arguments and environment may take together. */
#define ARGUMENT_BYTES (release < OSX_10_3 ? 64ul << 10 : 256ul << 10)

/* Ends the process because the program did what a Mac would not allow, or what the simulator cannot vouch for. */
void violation(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));

/* Starts a Mach-O file under a new simulator. Returns only on failure. */
void execute_simulated(const char *path, char **arguments, char **environment);

/* Loads the image and jumps to it. static/ and dynamic/ each have one. */
void run_program(const char *path, char **arguments) __attribute__((noreturn));

/* Takes the argument words. Returns the first result, or -1 with Linux's errno set. */
typedef long call_handler(const long *argument);
extern long second_result;

/* Returns 0 and stores the first result, or returns Darwin's error number. */
int system_call(long number, const long *argument, long *result);

/* What a fault plan asks of one call. Any other value is a Linux error number. */
enum { FAULT_NONE = 0, FAULT_SHORT = -1 };
void read_fault_plan(void);
int planned_fault(const char *call);
void trace_call(const char *call, const long *argument, long result);

int darwin_error(int linux_error);
/* Returns 0 for an unknown name. */
int error_named(const char *name);
const char *error_name(int linux_error);
/* Sets errno and returns -1. */
long fail(int linux_error);

/* A constant in both systems. */
typedef struct {
  unsigned long darwin, native;
} translation;

unsigned long flags_to_native(const translation *table, size_t count, unsigned long flags);
unsigned long flags_to_darwin(const translation *table, size_t count, unsigned long flags);
/* A value that is not in the table is a violation. */
long value_to_native(const translation *table, size_t count, long value, const char *what);

/* Fields of the program's structures. */
uint64_t get_field(long structure, size_t offset, size_t size);
void set_field(long structure, size_t offset, size_t size, uint64_t value);
/* A 64-bit argument, which takes WIDE_WORDS words. */
int64_t wide_argument(const long *argument);
long wide_result(int64_t value);
#define WIDE_WORDS BY_WORD(2, 1)

int darwin_signal(int native);

long interface_ioctl(int fd, unsigned long request, long data);

/* Call before a descriptor is closed, and with -1 when any socket may have gained a second descriptor. */
void release_socket(int fd);

#define CALL(number, name, since) call_handler sys_##name;
#include "calls.def"
#undef CALL

#endif
