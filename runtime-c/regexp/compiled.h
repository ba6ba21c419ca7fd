/* Shorthands for the matchers that compiler/patterns writes.
 *
 * Such a matcher handles text of one width. It leaves to the interpreter a match that is under a limit, and one that
 * outgrows its small stack. An entry of that stack is two words: what to do on failure, and a value. */
#ifndef TS_REGEXP_COMPILED_H
#define TS_REGEXP_COMPILED_H

#include "code.h"

#include <string.h>

#define TS_RE_STACK_WORDS 512

#define TS_RE_LOCALS(type)                                                                                             \
  const type *units TS_UNUSED = text->data;                                                                            \
  ptrdiff_t length TS_UNUSED = text->length, from = start, at, lowest TS_UNUSED, limit TS_UNUSED;                      \
  ptrdiff_t landmark TS_UNUSED = -1;                                                                                   \
  ts_i32 stack[TS_RE_STACK_WORDS], *top TS_UNUSED = stack

/* The second test keeps the label in use where a pattern cannot fail. */
#define TS_RE_ENTER                                                                                                    \
  if (TS_UNLIKELY(ts_re_failure_limit != 0)) goto interpret;                                                           \
  if (0) goto fail

#define TS_RE_APPROACH_LANDMARK                                                                                        \
  if (from > landmark) {                                                                                               \
    ts_i32 found;                                                                                                      \
    from = ts_re_approach_landmark(TS_RE_PROGRAM(program), text, (ts_i32)from, &found);                                \
    if (from < 0) return 0;                                                                                            \
    landmark = found;                                                                                                  \
  }

#define TS_RE_PUSH(kind, value)                                                                                        \
  do {                                                                                                                 \
    if (TS_UNLIKELY(top == stack + TS_RE_STACK_WORDS)) goto interpret;                                                 \
    top[0] = (kind);                                                                                                   \
    top[1] = (ts_i32)(value);                                                                                          \
    top += 2;                                                                                                          \
  } while (0)

#define TS_RE_POP (*(top -= 2))
#define TS_RE_ENDS_LINE(unit) ((unit) == '\n' || (unit) == '\r' || (sizeof(unit) > 1 && (unit) >> 1 == 0x2028 >> 1))
/* The set's offset counts from the code, since the header's size depends on the target. */
#define TS_RE_HAS_WIDE(set, unit) ts_re_has_wide(TS_RE_WORDS(program) + TS_RE_PROGRAM(program)->code + (set), unit)

#define TS_RE_PASS_REFERENCE(first, end)                                                                               \
  if (first >= 0 && end >= 0) {                                                                                        \
    if (end - first > length - at || memcmp(units + first, units + at, (size_t)(end - first) * sizeof *units) != 0)    \
      goto fail;                                                                                                       \
    at += end - first;                                                                                                 \
  }

/* Drops the entries from `kept` on, but for those that restore a register. Returns the new top. */
TS_INLINE ts_i32 *ts_re_drop_paths(ts_i32 *kept, const ts_i32 *top) {
  const ts_i32 *entry;
  for (entry = kept; entry != top; entry += 2) {
    if (entry[0] >= 0) continue;
    *kept++ = entry[0];
    *kept++ = entry[1];
  }
  return kept;
}

typedef struct ts_re_compiled {
  ts_re_matcher *matcher;
  ts_i32 flags;
  ts_i32 length;
  const unsigned short *source;
} ts_re_compiled;

/* Looks for a pattern in a table that ends with a NULL matcher. */
void ts_re_adopt_from(const ts_re_compiled *table, ts_ref program, ts_string *source);

#endif
