/* Declared members and prototype chains, for the accesses whose route the compiler could not work out.
 *
 * A method, or a function's name, takes no room in any object. It is in a list that belongs to the object's type, if
 * the compiler saw that a search might ask for it. What the object stores hides it. Deleting it leaves the hole under
 * its key in the object's overflow table.
 *
 * Nothing here runs a getter: a property that has one holds a cell of the library's Accessor class. */
#ifndef TS_INHERIT_H
#define TS_INHERIT_H

#include "object.h"

#define TS_MEMBER_VALUE 0
#define TS_MEMBER_NUMBER 1
/* Only a key that was known when compiling may read it. Any other finds its stand-in, if it has one. */
#define TS_MEMBER_NEEDS_NAME 2
/* The two properties of a stand-in. */
#define TS_MEMBER_OWN_NAME 3
#define TS_MEMBER_OWN_LENGTH 4

/* A member whose header has a type is itself the cell of its stand-in: a function that has only a name and a length. */
typedef struct ts_member {
  ts_header header;
  unsigned sort : 8;
  unsigned attributes : 6;
  unsigned is_fixed : 1;    /* Code uses it without looking it up, so it cannot be replaced. */
  unsigned is_withheld : 1; /* From dynamic code, which gets the stand-in, or else an accessor that throws. */
  unsigned short number;    /* Or a stand-in's length. */
  ts_ref key;
  ts_ref value;
  ts_string *name; /* A stand-in's. */
} ts_member;

typedef struct ts_lineage {
  ts_ref prototype;       /* The one that the type implies, or TS_NULL. */
  unsigned short slot;    /* The offset of another, which may be the hole; 0 if there is none. */
  unsigned short members; /* Where its list starts in ts_member_lists. The list ends with a NULL key. */
} ts_lineage;

/* Defined by the program, with the number of each type's lineage if it searches at all. */
extern unsigned short ts_lineage_numbers[];
extern const ts_lineage ts_lineages[];
extern ts_member ts_member_lists[];
/* Defined by the program: the accessor that dynamic code finds in place of a withheld member without a stand-in. */
extern const ts_ref ts_withheld_accessor[1];

/* Defined by the program: the first and the last type that an accessor in a dynamic object may have. */
extern const unsigned short ts_accessor_types[2];

TS_INLINE int ts_is_accessor(ts_value value) {
  return ts_is_cell(value) && TS_TYPE_OF(ts_unbox_ref(value)) >= ts_accessor_types[0] &&
         TS_TYPE_OF(ts_unbox_ref(value)) <= ts_accessor_types[1];
}

#define TS_LINEAGE_OF(object) (&ts_lineages[ts_lineage_numbers[TS_TYPE_OF(object) - TS_FIRST_PROGRAM_TYPE]])

TS_INLINE ts_ref ts_prototype_of(ts_ref object) {
  const ts_lineage *lineage = TS_LINEAGE_OF(object);
  ts_ref stored = lineage->slot == 0 ? TS_HOLE : *(ts_ref *)(void *)((char *)object + lineage->slot);
  return stored == TS_HOLE ? lineage->prototype : stored;
}

/* NULL if the type has none under the key. */
ts_member *ts_listed_member(ts_ref object, ts_ref key);
/* An element or a stored property, or TS_HOLE_VALUE. */
ts_value ts_stored_under(ts_ref object, ts_value key);
/* A declared member as dynamic code sees it, or TS_HOLE_VALUE. */
ts_value ts_released_member(ts_ref object, ts_ref key);

/* How the program came by a key. An inherited member may give its stand-in in the last case. */
#define TS_KEY_NAMED 0
#define TS_KEY_COMPUTED 1
#define TS_KEY_TAKES_STAND_IN 2

/* These give TS_HOLE_VALUE for a property that is absent. The first takes a computed key, and the next two a name. */
ts_value ts_declared(ts_ref object, ts_ref key);
ts_value ts_find_own(ts_ref object, ts_value key);
ts_value ts_find(ts_ref object, ts_value key);
/* Passes over what the object itself stores. */
ts_value ts_find_unstored(ts_ref object, ts_ref key, int origin);
/* The same, from a prototype on. */
ts_value ts_find_inherited(ts_ref prototype, ts_ref key, int origin);
/* For a comparison: what a stand-in stands for, if the program can have that. Any other value is itself. */
TS_INLINE ts_value ts_stood_for(ts_value value, unsigned stand_in_type) {
  const ts_member *member = ts_unbox_ref(value);
  if (TS_LIKELY(!ts_is_cell(value) || TS_TYPE_OF(member) != stand_in_type) || member->value == NULL) return value;
  return ts_box_ref(member->value);
}

/* The attributes that an own property was declared with, or -1 if it is absent. */
ts_i32 ts_given_attributes(ts_ref object, ts_value key);
int ts_has(ts_ref object, ts_value key);
int ts_inherits(ts_ref object, ts_ref prototype);

/* The key of a declared member, or NULL past the last. */
ts_ref ts_declared_key(ts_ref object, ts_i32 position);
/* ts_delete, for an object that has declared members. */
void ts_delete_member(ts_ref object, ts_ref key);

/* Whether a store under a computed key must be left out, as one of a primitive under "__proto__" is. One of an object
 * is a TypeError. */
#define TS_SKIPS_STORE(key, value) (TS_UNLIKELY(ts_may_be_prototype_key(key)) && ts_skips_store(key, value))
int ts_skips_store(ts_ref key, ts_value value);
TS_INLINE int ts_may_be_prototype_key(ts_ref key) {
  return !TS_IS_SYMBOL(key) && ((ts_string *)key)->length == 9;
}

#define ts_stand_in_name(function) (((ts_member *)(function))->name)
#define ts_stand_in_length(function) (((ts_member *)(function))->number)

#endif
