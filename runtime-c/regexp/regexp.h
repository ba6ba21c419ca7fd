/* Regular expressions: a pattern compiles to a program, which a backtracking matcher runs.
 *
 * A program is one cell of 32-bit words: this header, then the names of the groups, the character sets, the code
 * (see code.h) and the registers. The first registers hold the start and end of each group after a match, until the
 * program runs again.
 *
 * The matcher is the interpreter, or a C function that tsc2c made from the same program (see compiled.h). */
#ifndef TS_REGEXP_H
#define TS_REGEXP_H

#include "core/runtime.h"

/* The units that may come next: a bit for each Latin-1 unit, then a word that is not 0 if any other may. */
typedef struct ts_re_guard {
  ts_u32 words[TS_RE_GUARD_WORDS];
} ts_re_guard;

#define TS_RE_HAS_LATIN1(set, unit) ((ts_u32)(set)[(unit) >> 5] >> ((unit) & 31) & 1)

/* Finds the first match that starts at `from`, or after it unless `sticky`. Requires 0 <= from <= length. */
typedef int ts_re_matcher(ts_ref program, ts_string *text, ts_i32 from, int sticky);

typedef struct ts_re_program {
  ts_re_matcher *matcher;
  ts_i32 flags;
  ts_i32 group_count; /* The whole match is group 0. */
  ts_i32 has_names;
  ts_i32 code; /* Offsets count words from the start of this header. */
  ts_i32 registers;
  ts_i32 is_anchored; /* Matches only at the start of the text. */
  ts_i32 landmark;    /* A Latin-1 unit that each match holds, or -1. */
  ts_i32 leading_run; /* The offset of the set if the pattern starts with an unbounded greedy run of it, or 0. */
  ts_re_guard first;
  ts_re_guard before_landmark; /* All that a match may hold up to there. */
} ts_re_program;

#define TS_RE_WORDS(cell) ((ts_i32 *)(void *)TS_BYTES_DATA(cell))
#define TS_RE_PROGRAM(cell) ((ts_re_program *)(void *)TS_BYTES_DATA(cell))
/* The offset of the two words that say where a group's name lies in the source. */
#define TS_RE_NAME_SPAN(group) ((ts_i32)(sizeof(ts_re_program) / 4) + 2 * (group))

/* Throws a SyntaxError for a bad pattern. `properties` is the table for \p (see properties.c). */
ts_ref ts_regexp_compile_any(ts_string *source, ts_string *flags, ts_string *properties);
/* The same for a pattern without \p, the flag v, modifiers, and group names that are shared or not plain ASCII. */
ts_ref ts_regexp_compile(ts_string *source, ts_string *flags);
/* A group's name without its escapes. */
ts_string *ts_regexp_plain_name(ts_string *name);
/* Defined by the program: gives a pattern its compiled matcher, if it has one. */
void ts_regexp_adopt_matcher(ts_ref program, ts_string *source);
ts_re_matcher ts_regexp_interpret;
/* From now on, a match throws a RangeError after this many failed paths, plus four a character. 0 is no limit. */
void ts_regexp_limit(ts_i32 failures);
/* NULL if the group has no name. */
ts_string *ts_regexp_group_name(ts_ref program, ts_string *source, ts_i32 group);

#define ts_regexp_flags(program) (TS_RE_PROGRAM(program)->flags)
#define ts_regexp_group_count(program) (TS_RE_PROGRAM(program)->group_count)
#define ts_regexp_has_names(program) (TS_RE_PROGRAM(program)->has_names)
/* Each group has two bounds, its start and its end. */
#define ts_regexp_bound(program, position) (TS_RE_WORDS(program)[TS_RE_PROGRAM(program)->registers + (position)])
#define ts_regexp_start(program) ts_regexp_bound(program, 0)
#define ts_regexp_end(program) ts_regexp_bound(program, 1)

/* A tokeniser tries many patterns at one place, and the next unit rules most of them out. */
TS_INLINE int ts_regexp_match(ts_ref cell, ts_string *text, ts_i32 from, int sticky) {
  const ts_re_program *program = TS_RE_PROGRAM(cell);
  if ((sticky | program->is_anchored) && from < text->length) {
    ts_i32 unit = ts_string_unit(text, from);
    if (unit < 256 && !TS_RE_HAS_LATIN1(program->first.words, unit)) return 0;
  }
  return program->matcher(cell, text, from, sticky);
}

/* NULL if the group took no part in the last match, which was in `text`. */
TS_INLINE ts_string *ts_regexp_capture(ts_ref program, ts_string *text, ts_i32 group) {
  const ts_i32 *span = &ts_regexp_start(program) + 2 * group;
  return span[1] < 0 ? NULL : ts_string_slice(text, span[0], span[1]);
}

#endif
