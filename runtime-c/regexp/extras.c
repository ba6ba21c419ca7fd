/* The rarer syntax of groups: modifiers, and names that are shared or not plain ASCII. */
#include "compiler.h"

#include <string.h>

#define ZERO_WIDTH_NON_JOINER 0x200c
#define ZERO_WIDTH_JOINER 0x200d

/* Adds the flags to `seen` too, which none may be in yet. */
static ts_i32 read_modifiers(ts_re_compiler *compiler, ts_i32 *seen) {
  ts_i32 flags = 0;
  while (ts_re_is_one_of(ts_re_peek(compiler), "ims")) {
    ts_i32 letter = ts_re_read(compiler);
    ts_i32 flag = letter == 'i' ? TS_RE_IGNORE_CASE : letter == 'm' ? TS_RE_MULTILINE : TS_RE_DOT_ALL;
    if (*seen & flag) ts_re_refuse(compiler, "Repeated flag in modifiers");
    *seen |= flag;
    flags |= flag;
  }
  return flags;
}

static ts_re_node *parse_modified_group(ts_re_compiler *compiler) {
  ts_i32 outer = compiler->flags, seen = 0;
  ts_re_node *node;
  compiler->flags |= read_modifiers(compiler, &seen);
  if (ts_re_accept(compiler, "-")) compiler->flags &= ~read_modifiers(compiler, &seen);
  if (seen == 0 || !ts_re_accept(compiler, ":")) ts_re_refuse(compiler, "Invalid group");
  node = ts_re_parse_enclosed(compiler);
  compiler->flags = outer;
  return node;
}

static ts_re_node *parse_atom(ts_re_compiler *compiler) {
  ts_i32 start = compiler->at;
  if (ts_re_accept(compiler, "(?") && ts_re_is_one_of(ts_re_peek(compiler), "ims-"))
    return parse_modified_group(compiler);
  compiler->at = start;
  return compiler->flags & TS_RE_UNICODE_SETS ? ts_re_parse_class_set(compiler) : NULL;
}

/* A name is read as in Unicode mode, whatever the flags are. */
static ts_i32 read_name_character(ts_re_compiler *compiler) {
  ts_i32 flags = compiler->flags, point;
  compiler->flags |= TS_RE_UNICODE_FLAG;
  point = ts_re_accept(compiler, "\\u") ? ts_re_read_unicode_escape(compiler) : ts_re_read(compiler);
  compiler->flags = flags;
  return point;
}

static int has_property(ts_re_compiler *compiler, const char *name, ts_i32 point) {
  ts_re_members members = {{NULL, 0}, {NULL, 0}, 0};
  ts_re_find_property(&members, compiler->properties, ts_string_from_cstring(name), 0);
  return ts_re_contains(&members.points, point);
}

static void read_name(ts_re_compiler *compiler, int is_at_start) {
  for (; ts_re_peek(compiler) != '>'; is_at_start = 0) {
    ts_i32 point = read_name_character(compiler);
    int is_joiner = !is_at_start && (point == ZERO_WIDTH_NON_JOINER || point == ZERO_WIDTH_JOINER);
    if (point != '$' && point != '_' && !is_joiner && !has_property(compiler, is_at_start ? "IDS" : "IDC", point))
      ts_re_refuse(compiler, "Invalid capture group name");
  }
}

ts_string *ts_regexp_plain_name(ts_string *name) {
  ts_string *plain = &ts_empty_string;
  ts_re_compiler reader;
  if (ts_string_find(name, ts_string_of_point('\\'), 0) < 0) return name;
  memset(&reader, 0, sizeof reader);
  reader.source = name;
  while (reader.at < name->length) plain = ts_string_concat(plain, ts_string_of_point(read_name_character(&reader)));
  return plain;
}

/* They are if a bar lies between them at the shallowest level that the text between them reaches. */
static int are_exclusive(ts_re_compiler *compiler, ts_i32 first, ts_i32 second) {
  ts_re_compiler reader = *compiler;
  ts_i32 depth = 1, shallowest = 0, mark;
  int is_divided = 0;
  reader.at = first;
  while ((mark = ts_re_skip_to_structure(&reader)) != TS_RE_END && reader.at < second) {
    depth += (mark == '(') - (mark == ')');
    is_divided = depth >= shallowest && (is_divided || (mark == '|' && depth == shallowest));
    if (depth < shallowest) shallowest = depth;
  }
  return is_divided;
}

ts_ref ts_regexp_compile_any(ts_string *source, ts_string *flags, ts_string *properties) {
  static const ts_re_extras extras = {ts_re_read_property, parse_atom, read_name, ts_regexp_plain_name, are_exclusive};
  return ts_re_compile(source, flags, &extras, properties);
}
