#include "compiled.h"
#include "compiler.h"

#include <string.h>

static ts_i32 parse_flags(ts_string *letters) {
  static const char known[] = TS_RE_FLAG_LETTERS;
  ts_i32 flags = 0, index;
  for (index = 0; index < letters->length; index++) {
    ts_i32 letter = ts_string_unit(letters, index);
    const char *found = letter > 0 && letter < 128 ? strchr(known, letter) : NULL;
    if (found == NULL || flags & 1 << (found - known) || (flags & TS_RE_UNICODE && (letter == 'u' || letter == 'v'))) {
      ts_string *parts[3];
      parts[0] = ts_string_from_cstring("Invalid flags supplied to RegExp constructor '");
      parts[1] = letters;
      parts[2] = ts_string_of_point('\'');
      ts_raise(TS_SYNTAX_ERROR, ts_string_to_cstring(ts_string_join(3, parts)));
    }
    flags |= 1 << (found - known);
  }
  return flags;
}

ts_ref ts_re_compile(ts_string *source, ts_string *flags, const ts_re_extras *extras, ts_string *properties) {
  ts_re_compiler compiler;
  memset(&compiler, 0, sizeof compiler);
  compiler.extras = extras;
  compiler.source = source;
  compiler.flag_letters = flags;
  compiler.properties = properties;
  compiler.flags = parse_flags(flags);
  while (compiler.words.length < TS_RE_NAME_SPAN(0)) ts_re_append(&compiler.words, 0);
  TS_RE_HEADER(&compiler)->flags = compiler.flags;
  TS_RE_HEADER(&compiler)->matcher = ts_regexp_interpret;
  ts_re_generate(&compiler, ts_re_parse(&compiler));
  return compiler.words.cell;
}

ts_ref ts_regexp_compile(ts_string *source, ts_string *flags) {
  return ts_re_compile(source, flags, NULL, NULL);
}

void ts_re_adopt_from(const ts_re_compiled *table, ts_ref program, ts_string *source) {
  const ts_i32 meaningful = TS_RE_IGNORE_CASE | TS_RE_MULTILINE | TS_RE_DOT_ALL | TS_RE_UNICODE;
  for (; table->matcher != NULL; table++) {
    ts_i32 index = 0;
    if (table->length != source->length || (table->flags ^ ts_regexp_flags(program)) & meaningful) continue;
    while (index < source->length && table->source[index] == ts_string_unit(source, index)) index++;
    if (index == source->length) TS_RE_PROGRAM(program)->matcher = table->matcher;
  }
}

ts_string *ts_regexp_group_name(ts_ref program, ts_string *source, ts_i32 group) {
  const ts_i32 *span = TS_RE_WORDS(program) + TS_RE_NAME_SPAN(group);
  return span[1] == 0 ? NULL : ts_string_slice(source, span[0], span[1]);
}
