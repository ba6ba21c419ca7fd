/* Comparing, hashing and searching strings. */
#include "string.h"

#include "words.h"

#include <string.h>

#define MAX_EAGERLY_HASHED 64
/* How far to search by two units at a time before trying memchr again. */
#define PAIR_STRETCH 256

TS_ALWAYS_INLINE int matches(const ts_string *string, ts_i32 position, const ts_string *part) {
  int wide = TS_IS_WIDE(part);
  ts_i32 index;
  if (wide == TS_IS_WIDE(string)) {
    const unsigned char *a = TS_NARROW_UNITS(string) + ((size_t)position << wide), *b = TS_NARROW_UNITS(part);
    size_t size = (size_t)part->length << wide;
    size_t inset;
    if (size < 4)
      return size == 0 || ((a[0] ^ b[0]) | (a[size >> 1] ^ b[size >> 1]) | (a[size - 1] ^ b[size - 1])) == 0;
    if (size > 16) return memcmp(a, b, size) == 0;
    inset = TS_INSET(size);
    size -= 4;
    return ((ts_u32_at(a) ^ ts_u32_at(b)) | (ts_u32_at(a + inset) ^ ts_u32_at(b + inset)) |
            (ts_u32_at(a + size - inset) ^ ts_u32_at(b + size - inset)) |
            (ts_u32_at(a + size) ^ ts_u32_at(b + size))) == 0;
  }
  for (index = 0; index < part->length; index++)
    if (ts_string_unit(string, position + index) != ts_string_unit(part, index)) return 0;
  return 1;
}

int ts_string_matches_at(ts_string *string, ts_string *part, ts_i32 position) {
  return matches(string, position, part);
}

int ts_string_same_units(ts_string *a, ts_string *b) {
  if (matches(a, 0, b)) return 1;
  /* Short strings that differ once tend to meet again, and their hashes then tell them apart without a call. */
  if (a->length <= MAX_EAGERLY_HASHED) {
    ts_string_hash(a);
    ts_string_hash(b);
  }
  return 0;
}

ts_i32 ts_string_compare(ts_string *a, ts_string *b) {
  ts_i32 shared = a->length < b->length ? a->length : b->length, index, difference = 0;
  if (!(TS_IS_WIDE(a) | TS_IS_WIDE(b))) {
    if (shared > 0) difference = TS_NARROW_UNITS(a)[0] - TS_NARROW_UNITS(b)[0];
    if (difference == 0 && shared > 1) difference = memcmp(a->data, b->data, (size_t)shared);
  } else {
    for (index = 0; index < shared && difference == 0; index++)
      difference = ts_string_unit(a, index) - ts_string_unit(b, index);
  }
  if (difference == 0) difference = a->length - b->length;
  return (difference > 0) - (difference < 0);
}

TS_ALWAYS_INLINE ts_u32 mix(ts_u32 hash, ts_u32 first, ts_u32 second) {
  hash = (hash ^ first) * 0x9e3779b1u + (second ^ second >> 13) * 0x85ebca6bu;
  return hash ^ hash >> 15;
}

#define GROUP(a, b, c, d) ((ts_u32)(a) ^ (ts_u32)(b) << 8 ^ (ts_u32)(c) << 16 ^ (ts_u32)(d) << 24)
#define GROUP_AT(units, at) GROUP((units)[at], (units)[(at) + 1], (units)[(at) + 2], (units)[(at) + 3])

#define HASH_UNITS(units)                                                                                              \
  if (length < 4) {                                                                                                    \
    if (length > 0) hash = mix(hash, GROUP(units[0], units[length >> 1], units[length - 1], 0), 0);                    \
  } else {                                                                                                             \
    for (; length > 16; units += 8, length -= 8) hash = mix(hash, GROUP_AT(units, 0), GROUP_AT(units, 4));             \
    inset = TS_INSET(length);                                                                                          \
    hash = mix(hash, GROUP_AT(units, 0), GROUP_AT(units, inset));                                                      \
    hash = mix(hash, GROUP_AT(units, length - 4 - inset), GROUP_AT(units, length - 4));                                \
  }

ts_u32 ts_string_compute_hash(ts_string *string) {
  const unsigned char *narrow = TS_NARROW_UNITS(string);
  const unsigned short *wide = TS_WIDE_UNITS(string);
  size_t length = (size_t)string->length, inset;
  ts_u32 hash = (ts_u32)length * 0x85ebca6bu;
  if (TS_IS_WIDE(string)) {
    HASH_UNITS(wide)
  } else {
    HASH_UNITS(narrow)
  }
  return string->hash = mix(hash, 0, 0) | 0x80000000u;
}

/* The first position up to `last` that holds a unit, or -1. */
TS_ALWAYS_INLINE ts_i32 find_unit(const ts_string *string, ts_i32 unit, ts_i32 from, ts_i32 last) {
  const unsigned char *units = TS_NARROW_UNITS(string), *found;
  int words;
  if (TS_IS_WIDE(string)) {
    while (from <= last && TS_WIDE_UNITS(string)[from] != unit) from++;
    return from <= last ? from : -1;
  }
  if (unit > 255) return -1;
#ifdef TS_MODERN_GNUC
  /* Most searches end within a few words, before a call would pay. */
  for (words = 0; words < 4 && last - from >= (ts_i32)sizeof(size_t) - 1; words++, from += sizeof(size_t)) {
    size_t word, zeros;
    memcpy(&word, units + from, sizeof word);
    word ^= TS_EACH_BYTE(unit);
    zeros = ~(((word & TS_EACH_BYTE(127)) + TS_EACH_BYTE(127)) | word | TS_EACH_BYTE(127));
    if (zeros != 0)
      return from + ((__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_clzl(zeros) : __builtin_ctzl(zeros)) >> 3);
  }
#endif
  if (last - from < (ts_i32)sizeof(size_t)) {
    while (from <= last && units[from] != unit) from++;
    return from <= last ? from : -1;
  }
  found = memchr(units + from, unit, (size_t)(last - from) + 1);
  return found == NULL ? -1 : (ts_i32)(found - units);
}

/* Passes, a word at a time, the positions at which the part's first and last units are not both in place. */
TS_ALWAYS_INLINE ts_i32 skip_by_pair(const ts_string *string, const ts_string *part, ts_i32 from, ts_i32 last) {
  const unsigned char *units = TS_NARROW_UNITS(string);
  ts_i32 span = part->length - 1;
  size_t firsts = TS_EACH_BYTE(ts_string_unit(part, 0) & 255), lasts = TS_EACH_BYTE(ts_string_unit(part, span) & 255);
  if (last - from > PAIR_STRETCH) last = from + PAIR_STRETCH;
  for (; last - from >= (ts_i32)sizeof firsts - 1; from += sizeof firsts) {
    size_t head, tail, differences;
    memcpy(&head, units + from, sizeof head);
    memcpy(&tail, units + from + span, sizeof tail);
    differences = (head ^ firsts) | (tail ^ lasts);
    if ((differences - TS_EACH_BYTE(1)) & ~differences & TS_EACH_BYTE(128)) break;
  }
  return from;
}

static TS_NOINLINE ts_i32 find_units(const ts_string *string, const ts_string *part, ts_i32 from) {
  ts_i32 last = string->length - part->length, first = ts_string_unit(part, 0);
  while ((from = find_unit(string, first, from, last)) >= 0 && !matches(string, from, part)) {
    /* The first unit may be a common one, at which memchr would keep stopping. */
    from = TS_IS_WIDE(string) ? from + 1 : skip_by_pair(string, part, from + 1, last);
  }
  return from;
}

ts_i32 ts_string_find(ts_string *string, ts_string *part, ts_i32 from) {
  if (part->length == 1) return find_unit(string, ts_string_unit(part, 0), from, string->length - 1);
  return part->length == 0 ? from : find_units(string, part, from);
}

int ts_is_wide_space(ts_i32 unit) {
  if (unit < 0x1680) return unit == 0xa0;
  return unit == 0x1680 || (unit >= 0x2000 && unit <= 0x200a) || unit == 0x2028 || unit == 0x2029 || unit == 0x202f ||
         unit == 0x205f || unit == 0x3000 || unit == 0xfeff;
}

ts_i32 ts_string_to_index(ts_string *string) {
  ts_i32 position, index = 0;
  if (string->length == 0 || (string->length > 1 && ts_string_unit(string, 0) == '0')) return -1;
  for (position = 0; position < string->length; position++) {
    ts_i32 digit = ts_string_unit(string, position) - '0';
    if (digit < 0 || digit > 9 || index > (TS_I32_MAX - digit) / 10) return -1;
    index = index * 10 + digit;
  }
  return index;
}
