/* The matcher. It keeps its choices on a stack of its own, and neither recurses nor allocates from the collected heap.
 */
#include "code.h"

#include "core/utf8.h"

#include <stdlib.h>
#include <string.h>

#define SMALL_STACK 128
#define LARGEST_STACK (SMALL_STACK << 16)
#define NO_FLOOR (-1)

/* A path still to try, or a register's earlier value. */
typedef struct entry {
  ts_i32 target;   /* An instruction's offset, or the complement of a register's number. */
  ts_i32 position; /* Or the register's value. */
  ts_i32 floor;    /* For a run, the position down to which it may give characters back. */
} entry;

typedef struct matcher {
  const ts_string *text;
  const ts_i32 *words;
  ts_i32 *registers;
  ts_i32 flags;
  int has_pairs; /* Whether two units may make one character. */
  entry *stack;
  ts_i32 capacity;
  ts_u32 patience; /* How many more paths may fail. */
} matcher;

ts_u32 ts_re_failure_limit;

void ts_regexp_limit(ts_i32 failures) {
  ts_re_failure_limit = (ts_u32)failures;
}

int ts_re_has_wide(const ts_i32 *set, ts_i32 point) {
  return ts_re_bounds_up_to(set + TS_RE_GUARD_WORDS, set[TS_RE_LATIN1_WORDS], point) & 1;
}

TS_ALWAYS_INLINE int contains(const ts_i32 *set, ts_i32 point) {
  return point < 256 ? (int)TS_RE_HAS_LATIN1(set, point) : ts_re_has_wide(set, point);
}

TS_ALWAYS_INLINE int passes(const ts_i32 *guard, const ts_string *text, ts_i32 at) {
  ts_i32 unit;
  if (at == text->length) return 1;
  unit = ts_string_unit(text, at);
  return unit < 256 ? (int)TS_RE_HAS_LATIN1(guard, unit) : guard[TS_RE_LATIN1_WORDS] != 0;
}

static int splits_pair(const matcher *m, ts_i32 at) {
  return m->has_pairs && at > 0 && at < m->text->length && TS_IS_TRAIL_SURROGATE(TS_WIDE_UNITS(m->text)[at]) &&
         TS_IS_LEAD_SURROGATE(TS_WIDE_UNITS(m->text)[at - 1]);
}

static ts_i32 point_at(const matcher *m, ts_i32 at) {
  ts_i32 unit = ts_string_unit(m->text, at);
  return TS_IS_SURROGATE(unit) && splits_pair(m, at + 1) ? TS_JOIN_SURROGATES(unit, TS_WIDE_UNITS(m->text)[at + 1])
                                                         : unit;
}

/* Passes up to `most` members of a set. Returns the position after them, or -1 if there are fewer than `least`. */
static ts_i32 pass_wide_members(const matcher *m, const ts_i32 *set, ts_i32 at, ts_i32 least, ts_i32 most) {
  ts_i32 count;
  for (count = 0; count < most && at < m->text->length; count++) {
    ts_i32 point = point_at(m, at);
    if (!contains(set, point)) break;
    at += 1 + (point > 0xffff);
  }
  return count < least ? -1 : at;
}

TS_ALWAYS_INLINE ts_i32 pass_members(const matcher *m, const ts_i32 *set, ts_i32 at, ts_i32 least, ts_i32 most) {
  const unsigned char *units = TS_NARROW_UNITS(m->text);
  ts_i32 start = at, end = m->text->length;
  if (TS_IS_WIDE(m->text)) return pass_wide_members(m, set, at, least, most);
  if (end - at > most) end = at + most;
  while (at < end && TS_RE_HAS_LATIN1(set, units[at])) at++;
  return at - start < least ? -1 : at;
}

static int ends_line(const matcher *m, ts_i32 at) {
  ts_i32 unit = at < 0 || at == m->text->length ? '\n' : ts_string_unit(m->text, at);
  return unit == '\n' || unit == '\r' || (unit | 1) == 0x2029;
}

static int is_member_at(const matcher *m, const ts_i32 *set, ts_i32 at) {
  return at >= 0 && at < m->text->length && contains(set, point_at(m, at));
}

/* Returns the position past a repetition of a group's text, or -1. */
static ts_i32 pass_reference(const matcher *m, const ts_i32 *span, ts_i32 at, ts_i32 manner) {
  int is_behind = manner & 1;
  ts_i32 length = span[1] - span[0], start = is_behind ? at - length : at, index;
  if (span[0] < 0 || span[1] < 0) return at;
  if (start < 0 || length > m->text->length - start || splits_pair(m, start)) return -1;
  for (index = 0; index < length; index++) {
    ts_i32 a = point_at(m, span[0] + index), b = point_at(m, start + index);
    if (a != b && !(manner & TS_RE_IGNORE_CASE && ts_re_canonical(a, m->flags) == ts_re_canonical(b, m->flags))) {
      return -1;
    }
    index += a > 0xffff;
  }
  return is_behind ? start : start + length;
}

static void release_stack(matcher *m) {
  if (m->capacity > SMALL_STACK) free(m->stack);
}

TS_NOINLINE static void grow_stack(matcher *m) {
  size_t size = (size_t)m->capacity * sizeof(entry);
  entry *larger = m->capacity < LARGEST_STACK ? malloc(2 * size) : NULL;
  if (larger != NULL) memcpy(larger, m->stack, size);
  release_stack(m);
  if (larger == NULL) ts_raise(TS_RANGE_ERROR, "The regular expression needs too much memory for this text");
  m->stack = larger;
  m->capacity *= 2;
}

TS_NOINLINE static void run_out_of_patience(matcher *m) {
  if (ts_re_failure_limit == 0) return;
  release_stack(m);
  ts_raise(TS_RANGE_ERROR, "The regular expression backtracks too much on this text");
}

/* Drops the paths above a depth, since a lookaround is never entered again. Returns the new depth. */
static ts_i32 drop_paths(matcher *m, ts_i32 kept, ts_i32 depth) {
  ts_i32 index;
  for (index = kept; index < depth; index++) {
    if (m->stack[index].target < 0) m->stack[kept++] = m->stack[index];
  }
  return kept;
}

/* Runs the program at one position. Returns the end of the match, or -1. */
static ts_i32 attempt(matcher *m, const ts_i32 *code, ts_i32 at) {
  /* No store can change a copy, so its fields stay in registers. */
  const ts_string copy = *m->text, *text = &copy;
  const ts_i32 *words = m->words;
  ts_i32 *registers = m->registers;
  ts_i32 depth = 0, furthest_repeat = -1, value;
  entry saved;
  for (;;) {
    switch (code[0]) {
    case TS_RE_UNIT:
      if (at == text->length || ts_string_unit(text, at) != code[1]) goto fail;
      at++;
      code += 2;
      continue;
    case TS_RE_SET:
      if (at == text->length) goto fail;
      value = TS_IS_WIDE(text) ? point_at(m, at) : TS_NARROW_UNITS(text)[at];
      if (!contains(words + code[1], value)) goto fail;
      at += 1 + (value > 0xffff);
      code += 2;
      continue;
    case TS_RE_SET_BEHIND:
      at -= 1 + splits_pair(m, at - 1);
      if (!is_member_at(m, words + code[1], at)) goto fail;
      code += 2;
      continue;
    case TS_RE_RUN:
      value = pass_members(m, words + code[1], at, code[2], code[3]);
      if (value < 0) goto fail;
      saved.floor = m->has_pairs ? pass_wide_members(m, words + code[1], at, 0, code[2]) : at + code[2];
      saved.position = at = value;
      code += TS_RE_RUN_WORDS;
      if (!code[4 - TS_RE_RUN_WORDS] || at == saved.floor) continue;
      saved.target = (ts_i32)(code - words);
      goto push;
    case TS_RE_JUMP:
      code = words + code[1];
      continue;
    case TS_RE_BRANCH:
      if (at == text->length || !passes(code + 2, text, at)) {
        code = words + code[1];
        continue;
      }
      /* The other path is known to fail, and counts as such. */
      m->patience -= m->patience > 1;
      code += TS_RE_TRY_WORDS;
      continue;
    case TS_RE_TRY_NEXT:
      if (!passes(code + 2, text, at)) {
        code = words + code[1];
        continue;
      }
      saved.target = code[1];
      code += TS_RE_TRY_WORDS;
      goto push_path;
    case TS_RE_TRY_TARGET:
      if (!passes(code + 2, text, at)) {
        code += TS_RE_TRY_WORDS;
        continue;
      }
      saved.target = (ts_i32)(code - words) + TS_RE_TRY_WORDS;
      code = words + code[1];
      goto push_path;
    case TS_RE_NOTE:
      registers[code[1]] = at;
      code += 2;
      continue;
    case TS_RE_MARK:
      value = at;
      goto assign;
    case TS_RE_STORE:
      value = code[2];
      goto assign;
    case TS_RE_INCREMENT:
      /* A repeat that gets no further counts as a failure, or an empty group could be repeated for hours. */
      if (at > furthest_repeat)
        furthest_repeat = at;
      else if (TS_UNLIKELY(--m->patience == 0))
        run_out_of_patience(m);
      value = registers[code[1]] + 1;
      goto assign;
    case TS_RE_JUMP_IF_BELOW:
      code = registers[code[2]] < code[3] ? words + code[1] : code + 4;
      continue;
    case TS_RE_PROGRESS:
      code = registers[code[1]] != at ? words + code[2] : code + 3;
      continue;
    case TS_RE_TEXT_START:
      if (at != 0) goto fail;
      code++;
      continue;
    case TS_RE_TEXT_END:
      if (at != text->length) goto fail;
      code++;
      continue;
    case TS_RE_LINE_START:
    case TS_RE_LINE_END:
      if (!ends_line(m, at - (code[0] == TS_RE_LINE_START))) goto fail;
      code++;
      continue;
    case TS_RE_BOUNDARY:
      if ((is_member_at(m, words + code[1], at - 1) != is_member_at(m, words + code[1], at)) != code[2]) goto fail;
      code += 3;
      continue;
    case TS_RE_REFERENCE:
      at = pass_reference(m, registers + 2 * code[1], at, code[2]);
      if (at < 0) goto fail;
      code += 3;
      continue;
    case TS_RE_LOOK:
      registers[code[1]] = depth;
      registers[code[1] + 1] = at;
      code += 2;
      continue;
    case TS_RE_LOOK_SUCCEEDED:
    case TS_RE_LOOK_REFUTED:
      depth = drop_paths(m, registers[code[1]], depth);
      if (code[0] == TS_RE_LOOK_REFUTED) goto fail;
      at = registers[code[1] + 1];
      code += 2;
      continue;
    case TS_RE_DONE:
      return at;
    default:
      goto fail;
    }

  assign:
    saved.target = ~code[1];
    saved.position = registers[code[1]];
    saved.floor = NO_FLOOR;
    registers[code[1]] = value;
    code += code[0] == TS_RE_STORE ? 3 : 2;
    /* With no path to go back to, the earlier value is of no use. */
    if (depth == 0) continue;
    goto push;
  push_path:
    saved.position = at;
    saved.floor = NO_FLOOR;
  push:
    if (TS_UNLIKELY(depth == m->capacity)) grow_stack(m);
    m->stack[depth++] = saved;
    continue;

  fail:
    if (TS_UNLIKELY(--m->patience == 0)) run_out_of_patience(m);
    for (;;) {
      entry *top;
      if (depth == 0) return -1;
      top = &m->stack[--depth];
      at = top->position;
      if (top->target < 0) {
        registers[~top->target] = at;
        continue;
      }
      code = words + top->target;
      if (top->floor == NO_FLOOR) break;
      do at--;
      while (at >= top->floor && (!passes(code - TS_RE_GUARD_WORDS, text, at) || splits_pair(m, at)));
      if (at < top->floor) continue;
      top->position = at;
      depth++;
      break;
    }
  }
}

ts_i32 ts_re_approach_landmark(const ts_re_program *program, const ts_string *text, ts_i32 from, ts_i32 *found) {
  const unsigned char *units = TS_NARROW_UNITS(text),
                      *at = memchr(units + from, program->landmark, (size_t)(text->length - from));
  if (at == NULL) return -1;
  *found = (ts_i32)(at - units);
  while (at > units + from && TS_RE_HAS_LATIN1(program->before_landmark.words, at[-1])) at--;
  return (ts_i32)(at - units);
}

/* The first position from `at` on at which a match could start, or -1. */
static ts_i32 next_candidate(const matcher *m, const ts_re_program *program, ts_i32 at, ts_i32 *landmark) {
  const ts_string *text = m->text;
  const unsigned char *units = TS_NARROW_UNITS(text);
  const ts_i32 *first = (const ts_i32 *)program->first.words;
  ts_i32 length = text->length;
  if (TS_IS_WIDE(text)) {
    while (!passes(first, text, at) || splits_pair(m, at)) at++;
    return at;
  }
  if (at > *landmark && (at = ts_re_approach_landmark(program, text, at, landmark)) < 0) return -1;
  while (at < length && !TS_RE_HAS_LATIN1(first, units[at])) at++;
  return at;
}

int ts_regexp_interpret(ts_ref cell, ts_string *text, ts_i32 from, int sticky) {
  const ts_re_program *program = TS_RE_PROGRAM(cell);
  entry small_stack[SMALL_STACK];
  matcher m;
  ts_i32 end = -1, index, landmark = program->landmark < 0 ? TS_I32_MAX : -1;
  m.text = text;
  m.words = TS_RE_WORDS(cell);
  m.registers = TS_RE_WORDS(cell) + program->registers;
  m.flags = program->flags;
  m.has_pairs = TS_IS_WIDE(text) && program->flags & TS_RE_UNICODE;
  m.stack = small_stack;
  m.capacity = SMALL_STACK;
  m.patience = ts_re_failure_limit + 4 * (ts_u32)text->length;
  sticky |= program->is_anchored;
  from -= splits_pair(&m, from);
  while (sticky || (from = next_candidate(&m, program, from, &landmark)) >= 0) {
    for (index = 2; index < 2 * program->group_count; index++) m.registers[index] = -1;
    end = attempt(&m, m.words + program->code, from);
    if (end >= 0 || sticky || from == text->length) break;
    /* A later start within a leading run could only end it at places that have just failed. */
    index = program->leading_run ? pass_members(&m, m.words + program->leading_run, from, 0, TS_RE_UNBOUNDED) : from;
    from = index > from ? index : from + 1;
  }
  release_stack(&m);
  m.registers[0] = from;
  m.registers[1] = end;
  return end >= 0;
}
