/* The simulator's libSystem, for arm64 programs. */
#ifndef SIMULATOR_LIBRARY_H
#define SIMULATOR_LIBRARY_H

#include <netdb.h>

/* The address of a function or variable, by its Mach-O name. An unknown name is a violation. */
unsigned long library_symbol(const char *name);

/* Makes a system call as libSystem does: -1 and the program's errno on failure. */
long library_call(long number, long a, long b, long c, long d, long e, long f);

/* Whether this process came from fork and has not yet called exec. Much of libSystem is unusable there. */
extern int is_forked;

/* In hosts.c. */
struct hostent *lib_gethostbyname(const char *name);

/* In glue.S. */
void lib_open(void), lib_fcntl(void), lib_ioctl(void), lib__setjmp(void), lib__longjmp(void);

#endif
