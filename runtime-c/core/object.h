/* Objects, as seen by the collector and by code that does not know their layout.
 *
 * The compiler lays out each type's fields and describes them in ts_types. Properties that it could not foresee go
 * in an overflow table, which a type has only if it needs one. A type with an overflow table has no fixed property
 * whose name is an integer. */
#ifndef TS_OBJECT_H
#define TS_OBJECT_H

#include "table.h"

#define TS_KIND_OBJECT 0
#define TS_KIND_FUNCTION 1
#define TS_KIND_ARRAY 2
#define TS_KIND_VIEW 3

#define TS_PROPERTY_OPTIONAL 1 /* May hold the hole. */
#define TS_PROPERTY_HIDDEN 2   /* Not enumerated. */

typedef struct ts_property {
  ts_string *name;
  unsigned short offset;
  unsigned char rep;
  unsigned char flags;
} ts_property;

typedef struct ts_type {
  unsigned char kind;
  /* The offset of a ts_table *, which is NULL until needed; 0 if there is none. */
  unsigned short overflow;
  /* The offsets of ts_ref fields (the overflow too) and, plus one, of ts_value fields, ending with 0; or NULL. */
  const unsigned short *pointers;
  /* Ends with a NULL name; or NULL. */
  const ts_property *properties;
  ts_string *name;
} ts_type;

/* Defined by the program. */
extern const ts_type ts_types[];

#define TS_DESCRIPTION_OF(object) (&ts_types[TS_TYPE_OF(object) - TS_FIRST_PROGRAM_TYPE])

/* An own property, or TS_HOLE_VALUE. Elements and `length` are not properties here. */
ts_value ts_object_get(ts_ref object, ts_string *key);
/* A fixed property is converted to its representation unchecked. TypeError if frozen, or if there is no room. */
void ts_object_set(ts_ref object, ts_string *key, ts_value value);
/* Returns true. TypeError if frozen, or if the property is fixed and not optional. */
int ts_object_delete(ts_ref object, ts_string *key);

ts_value ts_overflow_get(ts_table *table_or_null, ts_string *key);
void ts_overflow_set(ts_table **slot, ts_string *key, ts_value value);

/* Enumeration in JavaScript's order. Call ts_property_count first: positions hold until a property is added. */
ts_i32 ts_property_count(ts_ref object);
/* NULL if the property there is absent or hidden. */
ts_string *ts_property_key(ts_ref object, ts_i32 position);
ts_value ts_property_value(ts_ref object, ts_i32 position);

ts_string *ts_type_name(ts_ref object);

#endif
