/* The matcher's instructions. Each is a word followed by its operands. compiler/patterns translates them to C.
 *
 * A set is a bit for each Latin-1 unit, the number of bounds, and the ascending bounds at which membership flips.
 * A set with no member past Latin-1 has no bounds, so a set also serves as a guard. A guard lets the matcher skip a
 * path that the next unit rules out; at the end of the text, every guard passes. */
#ifndef TS_REGEXP_CODE_H
#define TS_REGEXP_CODE_H

#include "regexp.h"

enum {
  TS_RE_UNIT,           /* unit */
  TS_RE_SET,            /* set */
  TS_RE_SET_BEHIND,     /* set */
  TS_RE_RUN,            /* set, min, max, whether it may give characters back, guard of what follows */
  TS_RE_JUMP,           /* target */
  TS_RE_BRANCH,         /* target to take unless there is a next unit and it passes, guard */
  TS_RE_TRY_NEXT,       /* target to try on failure, guard of the next instruction */
  TS_RE_TRY_TARGET,     /* target to try first, guard of the target */
  TS_RE_NOTE,           /* register, which gets the position and is never restored */
  TS_RE_MARK,           /* register, which gets the position */
  TS_RE_STORE,          /* register, value */
  TS_RE_INCREMENT,      /* register */
  TS_RE_JUMP_IF_BELOW,  /* target, register, limit */
  TS_RE_PROGRESS,       /* register of the marked position, target if it has moved */
  TS_RE_TEXT_START,     /* */
  TS_RE_TEXT_END,       /* */
  TS_RE_LINE_START,     /* */
  TS_RE_LINE_END,       /* */
  TS_RE_BOUNDARY,       /* set of word characters, whether a boundary is wanted */
  TS_RE_REFERENCE,      /* group, whether it lies behind */
  TS_RE_LOOK,           /* first of two registers, which get the stack's depth and the position */
  TS_RE_LOOK_SUCCEEDED, /* the same register */
  TS_RE_LOOK_REFUTED,   /* the same register */
  TS_RE_FAIL,           /* */
  TS_RE_DONE
};

#define TS_RE_RUN_WORDS (5 + TS_RE_GUARD_WORDS)
#define TS_RE_TRY_WORDS (2 + TS_RE_GUARD_WORDS)
#define TS_RE_UNBOUNDED TS_I32_MAX
#define TS_RE_LATIN1_WORDS 8

/* How many of some ascending bounds are at most `point`. An odd number means that it is a member. */
ts_i32 ts_re_bounds_up_to(const ts_i32 *bounds, ts_i32 count, ts_i32 point);
/* Whether a set holds a character past Latin-1. */
int ts_re_has_wide(const ts_i32 *set, ts_i32 point);
/* The character that stands for all that equal this one when case is ignored. */
ts_i32 ts_re_canonical(ts_i32 point, ts_i32 flags);

/* See ts_regexp_limit. */
extern ts_u32 ts_re_failure_limit;

/* Returns the earliest position from `from` on at which a match in narrow text could start, judging by the program's
 * landmark, or -1. `found` gets the landmark's position. The answer holds until the search has passed that. */
ts_i32 ts_re_approach_landmark(const ts_re_program *program, const ts_string *text, ts_i32 from, ts_i32 *found);

#endif
