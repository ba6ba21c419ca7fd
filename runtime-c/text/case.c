#include "case.h"

#include "core/utf8.h"

#include <string.h>

/* Characters that lie the same distance from their other case, which is always in the same plane. */
typedef struct case_run {
  unsigned short first; /* The low 16 bits. */
  unsigned short shape; /* plane << 9 | (last - first) << 1 | whether only every other character belongs. */
  unsigned short distance;
} case_run;

#include "case-tables.h"

#define COUNT_OF(table) ((ts_i32)(sizeof(table) / sizeof(table)[0]))
#define FIRST_OF(run) ((ts_i32)((run)->shape >> 9) << 16 | (run)->first)
#define LAST_OF(run) (FIRST_OF(run) + ((run)->shape >> 1 & 255))

#define MIN_LONG_TEXT 128
#define EACH_BYTE(value) (0x01010101u * (value))

#define SHARP_S 0xdf
#define DOTTED_CAPITAL_I 0x130
#define COMBINING_DOT 0x307
#define CAPITAL_SIGMA 0x3a3
#define FINAL_SIGMA 0x3c2

/* The first run that ends at or after the point, or NULL. */
static const case_run *run_from(const case_run *runs, ts_i32 count, ts_i32 point) {
  ts_i32 low = 0, high = count;
  while (low < high) {
    ts_i32 middle = (low + high) >> 1;
    if (LAST_OF(runs + middle) < point)
      low = middle + 1;
    else
      high = middle;
  }
  return low < count ? runs + low : NULL;
}

/* The first character from `point` on that the run maps. */
static ts_i32 next_in_run(const case_run *run, ts_i32 point) {
  if (run == NULL) return TS_I32_MAX;
  return point < FIRST_OF(run) ? FIRST_OF(run) : point + ((point - FIRST_OF(run)) & run->shape & 1);
}

static ts_i32 map(const case_run *runs, ts_i32 count, ts_i32 point) {
  const case_run *run = run_from(runs, count, point);
  return next_in_run(run, point) == point ? (point & ~0xffff) | ((point + run->distance) & 0xffff) : point;
}

ts_i32 ts_simple_upper(ts_i32 point) {
  if (point < 128) return point >= 'a' && point <= 'z' ? point - 32 : point;
  return map(upper_runs, COUNT_OF(upper_runs), point);
}

ts_i32 ts_simple_lower(ts_i32 point) {
  if (point < 128) return point >= 'A' && point <= 'Z' ? point + 32 : point;
  return map(lower_runs, COUNT_OF(lower_runs), point);
}

ts_i32 ts_next_with_case(ts_i32 point) {
  ts_i32 small = next_in_run(run_from(upper_runs, COUNT_OF(upper_runs), point), point);
  ts_i32 capital = next_in_run(run_from(lower_runs, COUNT_OF(lower_runs), point), point);
  point = small < capital ? small : capital;
  return point == TS_I32_MAX ? -1 : point;
}

TS_ALWAYS_INLINE ts_i32 point_at(const ts_string *text, ts_i32 at) {
  ts_i32 unit = ts_string_unit(text, at);
  ts_i32 trail = TS_IS_LEAD_SURROGATE(unit) && at + 1 < text->length ? ts_string_unit(text, at + 1) : 0;
  return TS_IS_TRAIL_SURROGATE(trail) ? TS_JOIN_SURROGATES(unit, trail) : unit;
}

/* Whether a Latin-1 unit has its other case 32 away. `first` is 'a' or 'A'. */
TS_ALWAYS_INLINE int flips(ts_u32 unit, ts_u32 first) {
  return (unit - first < 26) | ((unit - (first + 127) < 31) & ((unit | 32) != 0xf7));
}

/* Flips the ASCII letters from `first` on in a word of units below 128. Adding carries into a byte's top bit. */
TS_ALWAYS_INLINE ts_u32 flip_word(ts_u32 word, ts_u32 first) {
  return word ^ ((word + EACH_BYTE(128 - first)) & ~(word + EACH_BYTE(128 - 26 - first)) & EACH_BYTE(128)) >> 2;
}

/* Maps a narrow string, or returns NULL if a unit's other case is not one Latin-1 unit. */
TS_ALWAYS_INLINE ts_string *map_latin1(ts_string *text, int to_upper) {
  const ts_u32 first = to_upper ? 'a' : 'A';
  ts_i32 at = 0, length = text->length;
  ts_string *result = ts_string_new(length, 0);
  const unsigned char *units = text->data;
  unsigned char *mapped = (unsigned char *)result->data;
  ts_i32 plain = length < MIN_LONG_TEXT ? 0 : ts_ascii_prefix(units, length) & ~3;
  /* With no branch in it, this loop can use vector instructions. */
  for (; at < plain; at += 4) {
    ts_u32 word;
    memcpy(&word, units + at, 4);
    word = flip_word(word, first);
    memcpy(mapped + at, &word, 4);
  }
  while (at < length) {
    /* The last word may overlap the one before. */
    ts_i32 start = at < length - 4 ? at : length - 4;
    ts_u32 word = EACH_BYTE(128);
    if (start >= 0) memcpy(&word, units + start, 4);
    if (word & EACH_BYTE(128)) {
      ts_u32 unit = units[at];
      if (to_upper && (unit == 0xb5 || unit == SHARP_S || unit == 0xff)) return NULL;
      mapped[at++] = (unsigned char)(unit ^ flips(unit, first) << 5);
    } else {
      word = flip_word(word, first);
      memcpy(mapped + start, &word, 4);
      at = start + 4;
    }
  }
  return result;
}

/* The entry of a character whose upper case is longer, or NULL. */
static const unsigned short *expansion_of(ts_i32 point) {
  ts_i32 index;
  if (point < SHARP_S || (point > 0x1ffc && point >> 8 != 0xfb)) return NULL;
  for (index = 0; index < COUNT_OF(upper_expansions) && upper_expansions[index][0] <= point; index++) {
    if (upper_expansions[index][0] == point) return upper_expansions[index];
  }
  return NULL;
}

/* Maps a wide string, or returns NULL if a character's other case depends on its neighbours or has another length. */
static ts_string *map_wide(ts_string *text, int to_upper) {
  ts_i32 at, length = text->length;
  ts_string *result = ts_string_new(length, 1);
  unsigned short *mapped = (unsigned short *)result->data;
  for (at = 0; at < length; at++) {
    ts_i32 point = TS_WIDE_UNITS(text)[at];
    if (point < 128) {
      point ^= flips((ts_u32)point, to_upper ? 'a' : 'A') << 5;
    } else if ((point = point_at(text, at)) > 0xffff) {
      point = to_upper ? ts_simple_upper(point) : ts_simple_lower(point);
      mapped[at++] = (unsigned short)TS_LEAD_SURROGATE(point);
      point = TS_TRAIL_SURROGATE(point);
    } else {
      if (to_upper ? expansion_of(point) != NULL : point == DOTTED_CAPITAL_I || point == CAPITAL_SIGMA) return NULL;
      point = to_upper ? ts_simple_upper(point) : ts_simple_lower(point);
    }
    mapped[at] = (unsigned short)point;
  }
  return result;
}

ts_string *ts_to_upper_case(ts_string *text) {
  ts_string *simple = TS_IS_WIDE(text) ? map_wide(text, 1) : map_latin1(text, 1);
  ts_ref builder;
  ts_i32 at, point, index;
  if (simple != NULL) return simple;
  builder = ts_builder_new();
  for (at = 0; at < text->length; at += 1 + (point > 0xffff)) {
    const unsigned short *expansion = expansion_of(point = point_at(text, at));
    if (expansion == NULL) ts_builder_append_code_point(builder, ts_simple_upper(point));
    for (index = 1; expansion != NULL && index < 4 && expansion[index] != 0; index++) {
      ts_builder_append_unit(builder, expansion[index]);
    }
  }
  return ts_builder_finish(builder);
}

/* Whether the nearest letter in a direction has case. Marks and the punctuation inside words are passed over. */
static int touches_cased(const ts_string *text, ts_i32 at, ts_i32 step) {
  for (at += step; at >= 0 && at < text->length; at += step) {
    ts_i32 unit = ts_string_unit(text, at);
    int is_punctuation = unit == '\'' || unit == '.' || unit == ':' || unit == 0xad || unit == 0xb7 || unit == 0x2019;
    if (!is_punctuation && (unit < 0x2b0 || unit > 0x36f)) {
      return ts_next_with_case(unit) == unit || unit == DOTTED_CAPITAL_I || expansion_of(unit) != NULL;
    }
  }
  return 0;
}

ts_string *ts_to_lower_case(ts_string *text) {
  ts_ref builder;
  ts_i32 at, point;
  ts_string *simple = TS_IS_WIDE(text) ? map_wide(text, 0) : map_latin1(text, 0);
  if (simple != NULL) return simple;
  builder = ts_builder_new();
  for (at = 0; at < text->length; at += 1 + (point > 0xffff)) {
    point = point_at(text, at);
    if (point == DOTTED_CAPITAL_I) {
      ts_builder_append_unit(builder, 'i');
      point = COMBINING_DOT;
    }
    if (point == CAPITAL_SIGMA && touches_cased(text, at, -1) && !touches_cased(text, at, 1)) point = FINAL_SIGMA;
    ts_builder_append_code_point(builder, ts_simple_lower(point));
  }
  return ts_builder_finish(builder);
}
