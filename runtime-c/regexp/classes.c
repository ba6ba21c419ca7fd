/* Parses escapes and bracketed classes, with the leniencies that JavaScript has outside Unicode mode. */
#include "compiler.h"

#include "core/utf8.h"

#include <string.h>

/* Pairs of a first and a last character, ending with 0. */
static const unsigned short digits[] = {'0', '9', 0};
static const unsigned short word_characters[] = {'0', '9', 'A', 'Z', '_', '_', 'a', 'z', 0};
static const unsigned short line_terminators[] = {10, 10, 13, 13, 0x2028, 0x2029, 0};
static const unsigned short white_space[] = {9,      13,     32,     32,     0xa0,   0xa0,   0x1680,
                                             0x1680, 0x2000, 0x200a, 0x2028, 0x2029, 0x202f, 0x202f,
                                             0x205f, 0x205f, 0x3000, 0x3000, 0xfeff, 0xfeff, 0};

int ts_re_is_one_of(ts_i32 point, const char *characters) {
  return point > 0 && point < 128 && strchr(characters, point) != NULL;
}

void ts_re_add_named_set(ts_re_compiler *compiler, ts_re_list *set, ts_i32 letter) {
  ts_i32 small = letter | 32;
  const unsigned short *range = small == 'd'   ? digits
                                : small == 's' ? white_space
                                : small == 'w' ? word_characters
                                               : line_terminators;
  ts_re_list named = {NULL, 0};
  for (; range[0] != 0; range += 2) ts_re_add_range(&named, range[0], range[1] + 1);
  if (small == 'w') ts_re_add_other_cases(&named, compiler->flags);
  if (letter != small) ts_re_invert(&named);
  ts_re_add_set(set, &named);
}

/* Returns -1, and consumes nothing, unless there are `count` digits. */
static ts_i32 read_hexadecimal(ts_re_compiler *compiler, ts_i32 count) {
  ts_i32 start = compiler->at, value = ts_re_read_number(compiler, 16, count);
  if (compiler->at == start + count) return value;
  compiler->at = start;
  return -1;
}

ts_i32 ts_re_read_unicode_escape(ts_re_compiler *compiler) {
  ts_i32 point, end;
  if (!TS_RE_IS_UNICODE(compiler)) return read_hexadecimal(compiler, 4);
  if (ts_re_accept(compiler, "{")) {
    point = ts_re_read_number(compiler, 16, TS_RE_UNBOUNDED);
    if (!ts_re_accept(compiler, "}") || point >= TS_RE_POINT_LIMIT) point = -1;
  } else {
    point = read_hexadecimal(compiler, 4);
    end = compiler->at;
    if (TS_IS_LEAD_SURROGATE(point) && ts_re_accept(compiler, "\\u")) {
      ts_i32 trail = read_hexadecimal(compiler, 4);
      if (TS_IS_TRAIL_SURROGATE(trail)) return TS_JOIN_SURROGATES(point, trail);
      compiler->at = end;
    }
  }
  if (point < 0) ts_re_refuse(compiler, "Invalid Unicode escape");
  return point;
}

static ts_i32 read_control_escape(ts_re_compiler *compiler, int is_in_class) {
  ts_i32 next = ts_re_peek(compiler);
  int is_lenient = is_in_class && !TS_RE_IS_UNICODE(compiler);
  if (((next | 32) >= 'a' && (next | 32) <= 'z') || (is_lenient && ts_re_is_one_of(next, "0123456789_"))) {
    return ts_re_read(compiler) & 31;
  }
  if (TS_RE_IS_UNICODE(compiler)) ts_re_refuse(compiler, "Invalid unicode escape");
  compiler->at--;
  return '\\';
}

ts_i32 ts_re_read_escape(ts_re_compiler *compiler, ts_re_list *set, int is_in_class) {
  static const char control_letters[] = "btnvfr";
  ts_i32 letter = ts_re_read(compiler), point = -1;
  int is_unicode = TS_RE_IS_UNICODE(compiler);
  if (letter == TS_RE_END) ts_re_refuse(compiler, "\\ at end of pattern");
  if (ts_re_is_one_of(letter, control_letters)) return 8 + (ts_i32)(strchr(control_letters, letter) - control_letters);
  if (ts_re_is_one_of(letter, "dswDSW")) {
    ts_re_add_named_set(compiler, set, letter);
    return -1;
  }
  if (is_unicode && ts_re_is_one_of(letter, "pP") && compiler->extras != NULL) {
    ts_re_members members = {{NULL, 0}, {NULL, 0}, 0};
    compiler->extras->read_property(compiler, &members, letter == 'P');
    ts_re_add_set(set, &members.points);
    return -1;
  }
  if (letter == 'c') return read_control_escape(compiler, is_in_class);
  if (letter == 'x') point = read_hexadecimal(compiler, 2);
  if (letter == 'u') point = ts_re_read_unicode_escape(compiler);
  if (letter == '0' && !ts_re_is_one_of(ts_re_peek(compiler), "0123456789")) return 0;
  if (letter >= '0' && letter <= '7' && !is_unicode) {
    compiler->at--;
    return ts_re_read_number(compiler, 8, letter < '4' ? 3 : 2);
  }
  if (point >= 0) return point;
  if (is_unicode ? !ts_re_is_one_of(letter, "^$\\.*+?()[]{}|/") && !(is_in_class && letter == '-')
                 : letter == 'k' && TS_RE_HEADER(compiler)->has_names) {
    ts_re_refuse(compiler, "Invalid escape");
  }
  return letter;
}

static ts_i32 read_member(ts_re_compiler *compiler, ts_re_list *set) {
  ts_i32 point = ts_re_read(compiler);
  if (point == TS_RE_END) ts_re_refuse(compiler, "Unterminated character class");
  if (point == '\\') point = ts_re_read_escape(compiler, set, 1);
  if (point >= 0) ts_re_add_range(set, point, point + 1);
  return point;
}

void ts_re_read_class(ts_re_compiler *compiler, ts_re_list *set) {
  int is_negated = ts_re_accept(compiler, "^");
  while (!ts_re_accept(compiler, "]")) {
    ts_i32 first = read_member(compiler, set), last = -1;
    if (!ts_re_accept(compiler, "-")) continue;
    if (ts_re_peek(compiler) != ']') {
      last = read_member(compiler, set);
      if ((first < 0 || last < 0) && TS_RE_IS_UNICODE(compiler)) ts_re_refuse(compiler, "Invalid character class");
    }
    if (first < 0 || last < 0) first = last = '-';
    if (first > last) ts_re_refuse(compiler, "Range out of order in character class");
    ts_re_add_range(set, first, last + 1);
  }
  ts_re_add_other_cases(set, compiler->flags);
  if (is_negated) ts_re_invert(set);
}
