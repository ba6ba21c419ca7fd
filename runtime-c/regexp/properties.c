/* Looks up \p{...} in the table that scripts/tables/properties.ts writes. The table is a string that TypeScript passes
 * in, so that a program links only the entries that its patterns may name. An entry is
 *
 *   !Name!Alias!Part Part #numbers#
 *
 * where the numbers (see text/packed.h) are the distances between the bounds of a set. The property's characters are
 * those that are in an odd number of that set and the parts.
 *
 * A general category's names start with a percent sign. A script's start with an equals sign, and it has a second set,
 * by which its extensions differ. A property of strings starts with an asterisk, and its second list holds products: a
 * length, and for each place a count and that many characters to choose from. */
#include "compiler.h"

#include "text/packed.h"

#include <string.h>

#define CATEGORY '%'
#define SCRIPT '='
#define STRINGS '*'
#define LONGEST_STRING 16

static int is_name(const unsigned char *at, const unsigned char *end, const ts_string *name) {
  ts_i32 index;
  if (end - at <= name->length) return 0;
  for (index = 0; index < name->length; index++) {
    if (at[index] != ts_string_unit(name, index)) return 0;
  }
  return at[index] == '!';
}

/* Keeps the characters that are in just one of two sets. */
static void toggle(ts_re_list *set, const ts_re_list *other) {
  ts_re_list merged = {NULL, 0};
  ts_i32 left = 0, right = 0;
  while (left < set->length || right < other->length) {
    ts_i32 a = left < set->length ? TS_RE_WORDS(set->cell)[left] : TS_I32_MAX;
    ts_i32 b = right < other->length ? TS_RE_WORDS(other->cell)[right] : TS_I32_MAX;
    if (a != b) ts_re_append(&merged, a < b ? a : b);
    left += a <= b;
    right += b <= a;
  }
  *set = merged;
}

static void toggle_packed(ts_re_list *set, ts_string *table, ts_i32 *position) {
  ts_re_list bounds = {NULL, 0};
  ts_i32 bound = 0;
  while (TS_NARROW_UNITS(table)[*position] != '#') ts_re_append(&bounds, bound += ts_unpack_number(table, position));
  ++*position;
  toggle(set, &bounds);
}

/* Adds each string of a product whose places before `place` are filled. Returns the position after the product. */
static ts_i32 add_product(ts_re_list *strings, ts_string *table, ts_i32 position, ts_i32 *string, ts_i32 place) {
  ts_re_list choices = {NULL, 0};
  ts_i32 index, count, point = 0, end = position;
  if (place > string[0]) {
    for (index = 0; index < place; index++) ts_re_append(strings, string[index]);
    return position;
  }
  count = ts_unpack_number(table, &position);
  while (choices.length < count) ts_re_append(&choices, point += ts_unpack_number(table, &position));
  for (index = 0; index < count; index++) {
    string[place] = TS_RE_WORDS(choices.cell)[index];
    end = add_product(strings, table, position, string, place + 1);
  }
  return end;
}

int ts_re_find_property(ts_re_members *members, ts_string *table, ts_string *name, int with_extensions) {
  const unsigned char *units = TS_NARROW_UNITS(table), *end = units + table->length, *at = units, *word;
  ts_i32 position, string[1 + LONGEST_STRING];
  do {
    at = memchr(at, '!', (size_t)(end - at));
    if (at == NULL) return 0;
  } while (!is_name(++at, end, name));
  for (word = at; *at != '#'; at++) {
    if (*at == ' ') ts_re_find_property(members, table, ts_string_from_latin1(word, (ts_i32)(at - word)), 0);
    if (*at <= '!') word = at + 1;
  }
  position = (ts_i32)(at + 1 - units);
  toggle_packed(&members->points, table, &position);
  if (with_extensions) toggle_packed(&members->points, table, &position);
  if (ts_string_unit(name, 0) != STRINGS) return 1;
  members->may_have_strings = 1;
  while (units[position] != '#') {
    string[0] = ts_unpack_number(table, &position);
    position = add_product(&members->strings, table, position, string, 1);
  }
  return 1;
}

static int find_marked(ts_re_compiler *compiler, ts_re_members *members, ts_i32 mark, ts_string *name, int extended) {
  return ts_re_find_property(members, compiler->properties, ts_string_concat(ts_string_of_point(mark), name), extended);
}

static int find_written(ts_re_compiler *compiler, ts_re_members *members, int takes_strings) {
  int is_category = ts_re_accept(compiler, "General_Category=") || ts_re_accept(compiler, "gc=");
  int is_extended = !is_category && (ts_re_accept(compiler, "Script_Extensions=") || ts_re_accept(compiler, "scx="));
  int is_script = !is_category && (is_extended || ts_re_accept(compiler, "Script=") || ts_re_accept(compiler, "sc="));
  ts_i32 start = compiler->at;
  ts_string *name;
  while (ts_re_peek(compiler) >= '0' && !ts_re_is_one_of(ts_re_peek(compiler), "=}")) compiler->at++;
  name = ts_string_slice(compiler->source, start, compiler->at);
  if (name->length == 0 || !ts_re_accept(compiler, "}")) return 0;
  if (find_marked(compiler, members, is_script ? SCRIPT : CATEGORY, name, is_extended)) return 1;
  if (is_script || is_category) return 0;
  return ts_re_find_property(members, compiler->properties, name, 0) ||
         (takes_strings && find_marked(compiler, members, STRINGS, name, 0));
}

void ts_re_read_property(ts_re_compiler *compiler, ts_re_members *members, int is_negated) {
  int has_sets = compiler->flags & TS_RE_UNICODE_SETS;
  if (!ts_re_accept(compiler, "{") || !find_written(compiler, members, has_sets && !is_negated))
    ts_re_refuse(compiler, "Invalid property name");
  if (has_sets) ts_re_add_other_cases(&members->points, compiler->flags);
  if (is_negated) ts_re_invert(&members->points);
}
