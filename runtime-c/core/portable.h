/* Everything that depends on the C compiler or the word size. Include it before any system header, since it also
 * asks the C library for the POSIX declarations that strict C89 mode would hide. */
#ifndef TS_PORTABLE_H
#define TS_PORTABLE_H

#if defined(__linux__) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE 1
#endif

#include <stddef.h>

typedef int ts_bool;
typedef int ts_i32;
typedef unsigned int ts_u32;

#if defined(__LP64__) || defined(_LP64)
#define TS_WORD_BITS 64
#define TS_BY_WORD(on32, on64) (on64)
typedef long ts_i64;
typedef unsigned long ts_u64;
#else
#define TS_WORD_BITS 32
#define TS_BY_WORD(on32, on64) (on32)
#ifdef __GNUC__
__extension__ typedef long long ts_i64;
__extension__ typedef unsigned long long ts_u64;
#else
typedef long long ts_i64;
typedef unsigned long long ts_u64;
#endif
#endif

/* C89 has no 64-bit literals. */
#define TS_U64(high, low) ((ts_u64)(high) << 32 | (ts_u64)(low))
#define TS_I32_MAX 0x7fffffff
#define TS_I32_MIN (-TS_I32_MAX - 1)

/* In a debug build, marks the functions that a debugger steps over and the variables that it does not list. */
#if defined(TS_DEBUG) && defined(__clang__)
#define TS_HIDDEN __attribute__((nodebug))
#else
#define TS_HIDDEN
#endif

#ifdef __GNUC__
#define TS_UNUSED __attribute__((unused))
#define TS_COPIED static __inline__
#define TS_NORETURN __attribute__((noreturn))
#else
#define TS_UNUSED
#define TS_COPIED static
#define TS_NORETURN
#endif

/* Even for size, clang inlines a function that its file calls once. The linker folds those that it has not. */
#if defined(__OPTIMIZE_SIZE__) && defined(__clang__) && defined(__ppc__) && defined(__ELF__)
#define TS_INLINE TS_COPIED __attribute__((noinline))
#else
#define TS_INLINE TS_COPIED TS_HIDDEN
#endif

/* The collector's scan of the stack needs a frame of its own. An older GCC inlines only what it is asked to. */
#if defined(__GNUC__) && __GNUC__ * 100 + __GNUC_MINOR__ >= 301
#define TS_NOINLINE __attribute__((noinline))
#else
#define TS_NOINLINE
#endif

#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 5)
#define TS_MODERN_GNUC 1
#define TS_COLD __attribute__((cold))
#define ts_lowest_bit(word) ((size_t)__builtin_ctzl(word))
#define TS_ALWAYS_INLINE TS_COPIED TS_HIDDEN __attribute__((always_inline))
#define TS_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TS_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
/* Keeps a cell visible to the collector up to this point, where the optimiser might hold only a derived pointer. */
#define TS_KEEP_ALIVE(cell) __asm__ __volatile__("" : : "g"(cell))
#else
#define TS_COLD
/* The position of the lowest set bit of a word that has one. */
TS_INLINE size_t ts_lowest_bit(size_t word) {
  size_t position = 0, half;
  if (word & 1) return 0;
  for (half = TS_WORD_BITS / 2; half != 0; half /= 2)
    if ((word >> position & (((size_t)1 << half) - 1)) == 0) position += half;
  return position;
}
#define TS_ALWAYS_INLINE TS_INLINE
#define TS_LIKELY(condition) (condition)
#define TS_UNLIKELY(condition) (condition)
extern const void *volatile ts_kept_alive;
#define TS_KEEP_ALIVE(cell) (ts_kept_alive = (cell))
#endif

/* Stops the optimiser from holding a pointer as the parts that it was added up from, which the collector would miss. */
#ifdef __GNUC__
#define TS_HIDE_ORIGIN(pointer) __asm__("" : "=r"(pointer) : "0"(pointer))
#else
#define TS_HIDE_ORIGIN(pointer) ((void)0)
#endif

/* A hint that may cost room, since it keeps a branch where the C compiler could have chosen without one. */
#ifdef __OPTIMIZE_SIZE__
#define TS_USUALLY(condition) (condition)
#else
#define TS_USUALLY TS_LIKELY
#endif

#ifdef __clang__
#define TS_UNPREDICTABLE(condition) __builtin_unpredictable(condition)
#else
#define TS_UNPREDICTABLE(condition) (condition)
#endif

/* For the slow path of something inlined: it saves the registers that it uses, so that its callers need not. */
#if defined(__clang__) && __clang_major__ >= 17 && defined(__x86_64__)
#define TS_SELDOM __attribute__((preserve_most))
#else
#define TS_SELDOM
#endif

#endif
