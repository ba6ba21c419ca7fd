/* Looks up \p{...} in the table that scripts/unicode-tables.ts writes. The table is a string that TypeScript passes
 * in, so that a program whose patterns have no \p does not link it. An entry is
 *
 *   !Name!Alias!Included Included #numbers#
 *
 * where the numbers (see text/packed.h) are the distances between the bounds of the set. A script's names start
 * with an equals sign. */
#include "compiler.h"

#include "text/packed.h"

#include <string.h>

static int is_name(const unsigned char *at, const unsigned char *end, const ts_string *name) {
  ts_i32 index;
  if (name->length == 0 || end - at <= name->length) return 0;
  for (index = 0; index < name->length; index++) {
    if (at[index] <= '#' || at[index] != ts_string_unit(name, index)) return 0;
  }
  return at[index] == '!';
}

int ts_re_add_property(ts_re_list *set, ts_string *table, ts_string *name) {
  const unsigned char *units = TS_NARROW_UNITS(table), *end = units + table->length, *at = units, *word;
  ts_i32 position, bound = 0;
  do {
    at = memchr(at, '!', (size_t)(end - at));
    if (at == NULL) return 0;
  } while (!is_name(++at, end, name));
  for (word = at; *at != '#'; at++) {
    if (*at == ' ') ts_re_add_property(set, table, ts_string_from_latin1(word, (ts_i32)(at - word)));
    if (*at <= '!') word = at + 1;
  }
  for (position = (ts_i32)(at + 1 - units); units[position] != '#';) {
    ts_i32 start = bound + ts_unpack_number(table, &position);
    bound = start + ts_unpack_number(table, &position);
    ts_re_add_range(set, start, bound);
  }
  return 1;
}
