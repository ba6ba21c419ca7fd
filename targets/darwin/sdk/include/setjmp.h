#ifndef _SETJMP_H_
#define _SETJMP_H_

#if defined(__ppc__)
/* r1, lr, cr, r14-r31 and f14-f31. */
typedef double jmp_buf[29];
#elif defined(__aarch64__)
typedef long jmp_buf[24];
#else
typedef long jmp_buf[8];
#endif

/* Neither form saves the signal mask. */
int _setjmp(jmp_buf place) __attribute__((returns_twice));
void _longjmp(jmp_buf place, int value) __attribute__((noreturn));
#define setjmp(place) _setjmp(place)
#define longjmp(place, value) _longjmp(place, value)

#endif
