/* Classes under the flag v, which nest, subtract and intersect, and may hold strings.
 *
 * Where case is ignored, each operand gets its other cases before it is combined, and strings are kept canonical. */
#include "compiler.h"

#include <string.h>

#define NO_MEMBERS {{NULL, 0}, {NULL, 0}, 0}
#define STRING_AT(list, offset) (TS_RE_WORDS((list)->cell) + (offset))
#define EACH_STRING(offset, list) for (offset = 0; offset < (list)->length; offset += 1 + *STRING_AT(list, offset))

static void read_class(ts_re_compiler *compiler, ts_re_members *members);

static void add_string(ts_re_list *strings, const ts_re_list *source, ts_i32 offset) {
  ts_i32 index;
  for (index = 0; index <= *STRING_AT(source, offset); index++) ts_re_append(strings, STRING_AT(source, offset)[index]);
}

static int has_string(const ts_re_list *strings, const ts_i32 *string) {
  ts_i32 offset;
  EACH_STRING(offset, strings) {
    const ts_i32 *other = STRING_AT(strings, offset);
    if (other[0] == string[0] && memcmp(other + 1, string + 1, (size_t)string[0] * 4) == 0) return 1;
  }
  return 0;
}

static void unite(ts_re_members *members, const ts_re_members *other) {
  ts_i32 offset;
  ts_re_add_set(&members->points, &other->points);
  EACH_STRING(offset, &other->strings) add_string(&members->strings, &other->strings, offset);
  members->may_have_strings |= other->may_have_strings;
}

/* Keeps the members that the other has too, or those that it lacks. */
static void restrict_to(ts_re_members *members, ts_re_members *other, int is_shared) {
  ts_re_list kept = {NULL, 0};
  ts_i32 offset;
  if (is_shared) ts_re_invert(&other->points);
  ts_re_invert(&members->points);
  ts_re_add_set(&members->points, &other->points);
  ts_re_invert(&members->points);
  EACH_STRING(offset, &members->strings) {
    if (has_string(&other->strings, STRING_AT(&members->strings, offset)) == is_shared)
      add_string(&kept, &members->strings, offset);
  }
  members->strings = kept;
  if (is_shared) members->may_have_strings &= other->may_have_strings;
}

/* Returns -1 after adding a class such as \d to the set. */
static ts_i32 read_character(ts_re_compiler *compiler, ts_re_list *set) {
  ts_i32 point = ts_re_read(compiler);
  if (point == TS_RE_END) ts_re_refuse(compiler, "Unterminated character class");
  if (point == '\\') {
    int is_punctuator = ts_re_is_one_of(ts_re_peek(compiler), "&-!#%,:;<=>@`~");
    return is_punctuator ? ts_re_read(compiler) : ts_re_read_escape(compiler, set, 1);
  }
  if (ts_re_is_one_of(point, "()[]{}/-|")) ts_re_refuse(compiler, "Invalid character in character class");
  if (ts_re_is_one_of(point, "&!#$%*+,.:;<=>?@^`~") && ts_re_peek(compiler) == point)
    ts_re_refuse(compiler, "Invalid set operation in character class");
  return point;
}

static ts_i32 read_single(ts_re_compiler *compiler) {
  ts_re_list unwanted = {NULL, 0};
  ts_i32 point = read_character(compiler, &unwanted);
  if (point < 0) ts_re_refuse(compiler, "Invalid character class");
  return point;
}

/* Reads what follows \q{. */
static void read_strings(ts_re_compiler *compiler, ts_re_members *members) {
  do {
    ts_re_list string = {NULL, 0};
    ts_re_append(&string, 0);
    while (!ts_re_is_one_of(ts_re_peek(compiler), "|}")) {
      ts_i32 point = read_single(compiler);
      ts_re_append(&string, compiler->flags & TS_RE_IGNORE_CASE ? ts_re_canonical(point, compiler->flags) : point);
    }
    *STRING_AT(&string, 0) = string.length - 1;
    if (string.length == 2) {
      ts_re_add_range(&members->points, *STRING_AT(&string, 1), *STRING_AT(&string, 1) + 1);
    } else {
      add_string(&members->strings, &string, 0);
      members->may_have_strings = 1;
    }
  } while (ts_re_read(compiler) == '|');
}

static int is_next(ts_re_compiler *compiler, const char *text) {
  ts_i32 start = compiler->at;
  int is_found = ts_re_accept(compiler, text);
  compiler->at = start;
  return is_found;
}

/* Reads a class or a property, if one comes next. */
static int read_nested(ts_re_compiler *compiler, ts_re_members *members) {
  int is_negated = ts_re_accept(compiler, "\\P");
  if (is_negated || ts_re_accept(compiler, "\\p"))
    ts_re_read_property(compiler, members, is_negated);
  else if (ts_re_accept(compiler, "["))
    read_class(compiler, members);
  else
    return 0;
  return 1;
}

/* Reads into empty members. Returns whether it was a range, which only a union may have. */
static int read_operand(ts_re_compiler *compiler, ts_re_members *members) {
  int is_range = 0;
  if (read_nested(compiler, members)) return 0;
  if (ts_re_accept(compiler, "\\q{")) {
    read_strings(compiler, members);
  } else {
    ts_i32 first = read_character(compiler, &members->points), last = first;
    is_range = first >= 0 && !is_next(compiler, "--") && ts_re_accept(compiler, "-");
    if (is_range) last = read_single(compiler);
    if (first > last) ts_re_refuse(compiler, "Range out of order in character class");
    if (first >= 0) ts_re_add_range(&members->points, first, last + 1);
  }
  ts_re_add_other_cases(&members->points, compiler->flags);
  return is_range;
}

static void read_class(ts_re_compiler *compiler, ts_re_members *members) {
  int is_negated = ts_re_accept(compiler, "^"), is_range;
  const char *sign;
  TS_CHECK_STACK();
  is_range = ts_re_peek(compiler) != ']' && read_operand(compiler, members);
  sign = is_next(compiler, "&&") ? "&&" : is_next(compiler, "--") ? "--" : NULL;
  while (!ts_re_accept(compiler, "]")) {
    ts_re_members operand = NO_MEMBERS;
    if (sign == NULL) {
      read_operand(compiler, &operand);
      unite(members, &operand);
      continue;
    }
    if (is_range || !ts_re_accept(compiler, sign) || ts_re_peek(compiler) == *sign || read_operand(compiler, &operand))
      ts_re_refuse(compiler, "Invalid set operation in character class");
    restrict_to(members, &operand, *sign == '&');
  }
  if (!is_negated) return;
  if (members->may_have_strings) ts_re_refuse(compiler, "Negated character class may contain strings");
  ts_re_invert(&members->points);
}

static ts_re_node *joined(ts_i32 kind, ts_re_node *first, ts_re_node *second) {
  first->next = second;
  return ts_re_new_node(kind, first);
}

/* A tree of choices for strings whose first `depth` characters, in the order of matching, are the same and have been
 * matched. Longer strings come first. At the root, the single characters come before the empty string. */
static ts_re_node *strings_node(ts_re_compiler *compiler, ts_re_list strings, ts_i32 depth, const ts_re_list *singles) {
  ts_re_node *options = NULL, **link = &options;
  int may_end = 0;
  TS_CHECK_STACK();
  while (strings.length > 0) {
    ts_re_list alike = {NULL, 0}, others = {NULL, 0};
    ts_i32 offset, chosen = -1;
    EACH_STRING(offset, &strings) {
      const ts_i32 *string = STRING_AT(&strings, offset);
      ts_i32 point = string[0] == depth ? -1 : string[compiler->is_behind ? string[0] - depth : 1 + depth];
      if (chosen < 0) chosen = point;
      if (point < 0)
        may_end = 1;
      else
        add_string(point == chosen ? &alike : &others, &strings, offset);
    }
    if (chosen < 0) break;
    *link = ts_re_character_node(compiler, chosen);
    *link = joined(TS_RE_NODE_SEQUENCE, *link, strings_node(compiler, alike, depth + 1, NULL));
    link = &(*link)->next;
    strings = others;
  }
  if (singles != NULL) {
    *link = ts_re_set_node(compiler, singles);
    link = &(*link)->next;
  }
  if (may_end) *link = ts_re_new_node(TS_RE_NODE_SEQUENCE, NULL);
  return options->next == NULL ? options : ts_re_new_node(TS_RE_NODE_CHOICE, options);
}

ts_re_node *ts_re_parse_class_set(ts_re_compiler *compiler) {
  ts_re_members members = NO_MEMBERS;
  return read_nested(compiler, &members) ? strings_node(compiler, members.strings, 0, &members.points) : NULL;
}
