/* Reads a pattern's source. */
#include "compiler.h"

#include "core/utf8.h"

void ts_re_refuse(ts_re_compiler *compiler, const char *reason) {
  ts_string *parts[6];
  parts[0] = ts_string_from_cstring("Invalid regular expression: /");
  parts[1] = compiler->source;
  parts[2] = ts_string_of_point('/');
  parts[3] = compiler->flag_letters;
  parts[4] = ts_string_from_cstring(": ");
  parts[5] = ts_string_from_cstring(reason);
  ts_raise(TS_SYNTAX_ERROR, ts_string_to_cstring(ts_string_join(6, parts)));
}

ts_i32 ts_re_peek(const ts_re_compiler *compiler) {
  return compiler->at < compiler->source->length ? ts_string_unit(compiler->source, compiler->at) : TS_RE_END;
}

int ts_re_accept(ts_re_compiler *compiler, const char *text) {
  ts_i32 start = compiler->at;
  for (; *text != '\0'; text++, compiler->at++) {
    if (ts_re_peek(compiler) != *text) {
      compiler->at = start;
      return 0;
    }
  }
  return 1;
}

ts_i32 ts_re_read(ts_re_compiler *compiler) {
  ts_i32 unit = ts_re_peek(compiler), trail;
  if (unit == TS_RE_END) return unit;
  compiler->at++;
  trail = ts_re_peek(compiler);
  if (!TS_RE_IS_UNICODE(compiler) || !TS_IS_LEAD_SURROGATE(unit) || !TS_IS_TRAIL_SURROGATE(trail)) return unit;
  compiler->at++;
  return TS_JOIN_SURROGATES(unit, trail);
}

ts_i32 ts_re_read_number(ts_re_compiler *compiler, int radix, ts_i32 limit) {
  ts_i32 value = -1;
  for (; limit > 0; limit--, compiler->at++) {
    ts_i32 unit = ts_re_peek(compiler);
    ts_i32 digit = unit <= '9' ? unit - '0' : unit >= 'A' && (unit | 32) >= 'a' ? (unit | 32) - 'a' + 10 : -1;
    if (digit < 0 || digit >= radix) break;
    value = value < 0 ? digit : value >= TS_RE_UNBOUNDED / radix ? TS_RE_UNBOUNDED : value * radix + digit;
  }
  return value;
}

ts_i32 ts_re_skip_to_structure(ts_re_compiler *compiler) {
  ts_i32 unit, depth = 0;
  while ((unit = ts_re_read(compiler)) != TS_RE_END) {
    if (unit == '\\') ts_re_read(compiler);
    if (unit == '[' && (depth == 0 || compiler->flags & TS_RE_UNICODE_SETS)) depth++;
    if (unit == ']' && depth > 0) depth--;
    if (depth == 0 && (unit == '(' || unit == ')' || unit == '|')) break;
  }
  return unit;
}
