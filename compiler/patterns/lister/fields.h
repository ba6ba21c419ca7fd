/* What main.ts reads from a pattern's program. */
#include "regexp/regexp.h"

#define word_at(program, offset) (TS_RE_WORDS(program)[offset])
#define code_start(program) (TS_RE_PROGRAM(program)->code)
#define code_end(program) (TS_RE_PROGRAM(program)->registers)
#define first_guard(program) ((ts_i32)(offsetof(ts_re_program, first) / 4))
#define leading_run(program) (TS_RE_PROGRAM(program)->leading_run)
#define is_anchored(program) (TS_RE_PROGRAM(program)->is_anchored)
#define has_landmark(program) (TS_RE_PROGRAM(program)->landmark >= 0)
