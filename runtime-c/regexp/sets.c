/* Sets of characters, while a pattern is compiled. */
#include "compiler.h"

#include "text/case.h"

#include <string.h>

#define LONG_S 0x17f
#define KELVIN_SIGN 0x212a

void ts_re_append(ts_re_list *list, ts_i32 word) {
  if (list->cell == NULL || list->length == list->cell->size / 4) {
    ts_bytes *larger = ts_bytes_new(list->length < 0x8000000 ? list->length * 8 + 56 : -1);
    if (list->cell != NULL) memcpy(TS_BYTES_DATA(larger), TS_BYTES_DATA(list->cell), (size_t)list->length * 4);
    list->cell = larger;
  }
  TS_RE_WORDS(list->cell)[list->length++] = word;
}

ts_i32 ts_re_bounds_up_to(const ts_i32 *bounds, ts_i32 count, ts_i32 point) {
  ts_i32 low = 0;
  while (low < count) {
    ts_i32 middle = (low + count) >> 1;
    if (bounds[middle] <= point)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

int ts_re_contains(const ts_re_list *set, ts_i32 point) {
  return set->length > 0 && ts_re_bounds_up_to(TS_RE_WORDS(set->cell), set->length, point) & 1;
}

void ts_re_add_range(ts_re_list *set, ts_i32 start, ts_i32 end) {
  ts_i32 count = set->length, before, after, added, *bounds;
  if (start >= end) return;
  ts_re_append(set, 0);
  ts_re_append(set, 0);
  bounds = TS_RE_WORDS(set->cell);
  before = ts_re_bounds_up_to(bounds, count, start - 1);
  after = ts_re_bounds_up_to(bounds, count, end);
  /* The bounds inside the range go. Each of its own is needed where it does not touch a member. */
  added = !(before & 1) + !(after & 1);
  memmove(bounds + before + added, bounds + after, (size_t)(count - after) * 4);
  if (!(before & 1)) bounds[before] = start;
  if (!(after & 1)) bounds[before + added - 1] = end;
  set->length = before + added + count - after;
}

void ts_re_add_set(ts_re_list *set, const ts_re_list *other) {
  ts_i32 index;
  for (index = 0; index < other->length; index += 2) {
    ts_re_add_range(set, TS_RE_WORDS(other->cell)[index], TS_RE_WORDS(other->cell)[index + 1]);
  }
}

void ts_re_invert(ts_re_list *set) {
  ts_re_list gaps = {NULL, 0};
  ts_i32 index, start = 0;
  for (index = 0; index < set->length; index += 2) {
    ts_re_add_range(&gaps, start, TS_RE_WORDS(set->cell)[index]);
    start = TS_RE_WORDS(set->cell)[index + 1];
  }
  ts_re_add_range(&gaps, start, TS_RE_POINT_LIMIT);
  *set = gaps;
}

ts_i32 ts_re_canonical(ts_i32 point, ts_i32 flags) {
  ts_i32 upper = ts_simple_upper(point);
  if (point >= 128 && upper < 128 && !(point == LONG_S && flags & TS_RE_UNICODE)) return point;
  return flags & TS_RE_UNICODE ? ts_simple_lower(upper) : upper;
}

static void join_cases(ts_re_list *set, ts_i32 a, ts_i32 b) {
  int has_a = ts_re_contains(set, a);
  ts_i32 missing = has_a ? b : a;
  if (has_a != ts_re_contains(set, b)) ts_re_add_range(set, missing, missing + 1);
}

static void add_ascii_cases(ts_re_list *set) {
  ts_re_list others = {NULL, 0};
  ts_i32 index, a;
  for (index = 0; index < set->length; index += 2) {
    ts_i32 start = TS_RE_WORDS(set->cell)[index], end = TS_RE_WORDS(set->cell)[index + 1];
    for (a = 'A'; a <= 'a'; a += 32) {
      ts_i32 shift = (a ^ 32) - a;
      ts_re_add_range(&others, (start > a ? start : a) + shift, (end < a + 26 ? end : a + 26) + shift);
    }
  }
  ts_re_add_set(set, &others);
}

void ts_re_add_other_cases(ts_re_list *set, ts_i32 flags) {
  ts_i32 point, pass;
  if (!(flags & TS_RE_IGNORE_CASE) || set->length == 0) return;
  if (TS_RE_WORDS(set->cell)[set->length - 1] <= 128) {
    add_ascii_cases(set);
    if (flags & TS_RE_UNICODE) {
      join_cases(set, 's', LONG_S);
      join_cases(set, 'k', KELVIN_SIGN);
    }
    return;
  }
  /* The first pass adds every canonical character, and the second all that share one. */
  for (pass = 0; pass < 2; pass++) {
    for (point = ts_next_with_case(0); point >= 0; point = ts_next_with_case(point + 1)) {
      join_cases(set, point, ts_re_canonical(point, flags));
    }
  }
}

ts_i32 ts_re_store_set(ts_re_compiler *compiler, const ts_re_list *set) {
  ts_re_list *words = &compiler->words;
  ts_i32 offset = words->length, index, point;
  ts_i32 count = set->length > 0 && TS_RE_WORDS(set->cell)[set->length - 1] > 256 ? set->length : 0;
  for (index = 0; index < TS_RE_LATIN1_WORDS; index++) ts_re_append(words, 0);
  for (index = 0; index < set->length; index += 2) {
    const ts_i32 *range = TS_RE_WORDS(set->cell) + index;
    ts_u32 *bits = (ts_u32 *)TS_RE_WORDS(words->cell) + offset;
    for (point = range[0]; point < range[1] && point < 256; point = (point | 31) + 1) {
      ts_u32 up_to_end = range[1] > (point | 31) ? ~(ts_u32)0 : ((ts_u32)1 << (range[1] & 31)) - 1;
      bits[point >> 5] |= up_to_end & ~(ts_u32)0 << (point & 31);
    }
  }
  ts_re_append(words, count);
  for (index = 0; index < count; index++) ts_re_append(words, TS_RE_WORDS(set->cell)[index]);
  return offset;
}
