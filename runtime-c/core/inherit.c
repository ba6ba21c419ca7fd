#include "inherit.h"

#include "exception.h"
#include "sparse.h"

static ts_string prototype_key = TS_STRING_LATIN1("__proto__", 9);

static void refuse_computed_key(void) {
  ts_raise(TS_TYPE_ERROR, "A computed key cannot reach __proto__, caller or the prototype of a built-in class");
}

/* Each key that a dictionary lacks is sought among the members of Object.prototype. So a few recent lists have a
 * summary, with one bit for the hash of each key. */
#define SUMMARY_COUNT 128
#define BIT_OF(key) ((size_t)1 << (TS_IS_SYMBOL(key) ? (size_t)(key) / 8 : ts_string_hash(key)) % TS_WORD_BITS)
static struct summary {
  size_t list, bits;
} summaries[SUMMARY_COUNT];

ts_member *ts_listed_member(ts_ref object, ts_ref key) {
  size_t list = TS_LINEAGE_OF(object)->members;
  struct summary *summary = &summaries[list % SUMMARY_COUNT];
  ts_member *member;
  if (list == 0) return NULL;
  if (summary->list != list) {
    summary->list = list;
    summary->bits = 0;
    for (member = &ts_member_lists[list]; member->key != NULL; member++) summary->bits |= BIT_OF(member->key);
  }
  if (!(summary->bits & BIT_OF(key))) return NULL;
  for (member = &ts_member_lists[list]; member->key != NULL; member++)
    if (ts_is_same_key(member->key, key)) return member;
  return NULL;
}

/* For a key under which the object stores no value, so that an entry in its table can only record a deletion. */
static ts_member *present_member(ts_ref object, ts_ref key) {
  ts_member *member = ts_listed_member(object, key);
  ts_table *table = member == NULL || TS_DESCRIPTION_OF(object)->overflow == 0 ? NULL : *TS_OVERFLOW_OF(object);
  return ts_overflow_find(table, key) >= 0 ? NULL : member;
}

ts_value ts_stored_under(ts_ref object, ts_value key) {
  if (TS_TYPE_OF(object) != TS_TYPE_STRING && TS_DESCRIPTION_OF(object)->may_be_sparse)
    return ts_sparse_get(object, key);
  return ts_has_elements(object) ? ts_indexed_get(object, key) : ts_object_get(object, ts_to_key(key));
}

static ts_value declared(ts_ref object, ts_ref key, int origin) {
  ts_member *member = present_member(object, key);
  if (member == NULL) return TS_HOLE_VALUE;
  switch (member->sort) {
  case TS_MEMBER_NUMBER:
    return ts_box_i32(member->number);
  case TS_MEMBER_OWN_NAME:
    return ts_box_ref(ts_stand_in_name(object));
  case TS_MEMBER_OWN_LENGTH:
    return ts_box_i32(ts_stand_in_length(object));
  case TS_MEMBER_NEEDS_NAME:
    if (origin == TS_KEY_NAMED) break;
    if (member->header.type == 0) refuse_computed_key();
    origin = TS_KEY_TAKES_STAND_IN;
  }
  return ts_box_ref(origin == TS_KEY_TAKES_STAND_IN && member->header.type != 0 ? (ts_ref)member : member->value);
}

ts_value ts_released_member(ts_ref object, ts_ref key) {
  ts_member *member = present_member(object, key);
  if (member == NULL) return TS_HOLE_VALUE;
  if (!member->is_withheld) return declared(object, key, TS_KEY_NAMED);
  return ts_box_ref(member->header.type != 0 ? (ts_ref)member : ts_withheld_accessor[0]);
}

ts_value ts_declared(ts_ref object, ts_ref key) {
  return declared(object, key, TS_KEY_COMPUTED);
}

ts_value ts_find_own(ts_ref object, ts_value key) {
  ts_value found = ts_stored_under(object, key);
  return found == TS_HOLE_VALUE ? declared(object, ts_to_key(key), TS_KEY_NAMED) : found;
}

ts_value ts_find_inherited(ts_ref prototype, ts_ref key, int origin) {
  ts_value found = TS_HOLE_VALUE;
  for (; found == TS_HOLE_VALUE && prototype != TS_NULL; prototype = ts_prototype_of(prototype)) {
    found = ts_stored_under(prototype, ts_box_ref(key));
    if (found == TS_HOLE_VALUE) found = declared(prototype, key, origin);
  }
  return found;
}

/* A typed array inherits no element. */
static int ends_search(ts_ref object, ts_value key) {
  return TS_TYPE_OF(object) >= TS_FIRST_PROGRAM_TYPE && TS_DESCRIPTION_OF(object)->kind == TS_KIND_VIEW &&
         (ts_is_number(key) || ts_integer_named_by(ts_box_ref(ts_to_key(key))) != TS_NOT_INTEGER);
}

ts_value ts_find_unstored(ts_ref object, ts_ref key, int origin) {
  ts_value found = declared(object, key, origin == TS_KEY_NAMED ? TS_KEY_NAMED : TS_KEY_COMPUTED);
  if (found != TS_HOLE_VALUE || ends_search(object, ts_box_ref(key))) return found;
  return ts_find_inherited(ts_prototype_of(object), key, origin);
}

ts_value ts_find(ts_ref object, ts_value key) {
  ts_value found = ts_stored_under(object, key);
  return found == TS_HOLE_VALUE ? ts_find_unstored(object, ts_to_key(key), TS_KEY_NAMED) : found;
}

ts_i32 ts_given_attributes(ts_ref object, ts_value key) {
  int is_stored = ts_stored_under(object, key) != TS_HOLE_VALUE;
  const ts_member *member;
  const ts_property *property;
  if (ts_is_number(key) && ts_has_elements(object)) return is_stored ? 0 : -1;
  member = (is_stored ? ts_listed_member : present_member)(object, ts_to_key(key));
  if (member != NULL) return member->attributes;
  if (!is_stored) return -1;
  property = ts_fixed_property(object, ts_to_key(key));
  return property == NULL ? 0 : property->attributes;
}

int ts_has(ts_ref object, ts_value key) {
  for (; object != TS_NULL; object = ts_prototype_of(object)) {
    if (ts_stored_under(object, key) != TS_HOLE_VALUE || present_member(object, ts_to_key(key)) != NULL) return 1;
    if (ends_search(object, key)) break;
  }
  return 0;
}

int ts_inherits(ts_ref object, ts_ref prototype) {
  while ((object = ts_prototype_of(object)) != TS_NULL)
    if (object == prototype) return 1;
  return 0;
}

ts_ref ts_declared_key(ts_ref object, ts_i32 position) {
  return ts_member_lists[TS_LINEAGE_OF(object)->members + position].key;
}

void ts_delete_member(ts_ref object, ts_ref key) {
  ts_delete(ts_box_ref(object), key);
  if (ts_listed_member(object, key) != NULL) ts_overflow_set(TS_OVERFLOW_OF(object), key, TS_HOLE_VALUE);
}

int ts_skips_store(ts_ref key, ts_value value) {
  if (!ts_is_same_key(key, &prototype_key)) return 0;
  if (value == TS_VALUE_NULL || (ts_is_cell(value) && TS_TYPE_OF(ts_unbox_ref(value)) > TS_TYPE_STRING))
    refuse_computed_key();
  return 1;
}
