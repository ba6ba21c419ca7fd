/* Objects, as seen by the collector and by code that does not know their layout.
 *
 * The compiler lays out each type's fields and describes them in ts_types. Properties that it could not foresee go
 * in an overflow table, which a type has only if it needs one. A type with an overflow table has no fixed property
 * whose name is an integer.
 *
 * A key is a string, or the cell of a symbol. This is only what objects store; inherit.h has the rest. */
#ifndef TS_OBJECT_H
#define TS_OBJECT_H

#include "array.h"
#include "overflow.h"

#define TS_KIND_OBJECT 0
#define TS_KIND_FUNCTION 1
#define TS_KIND_ARRAY 2
#define TS_KIND_VIEW 3

typedef struct ts_property {
  ts_ref key;
  unsigned short offset;
  unsigned rep : 8;
  unsigned is_optional : 1; /* Whether it may hold the hole. */
  unsigned attributes : 7;  /* As the library numbers them. A property that has any is not enumerable. */
} ts_property;

typedef struct ts_type {
  unsigned kind : 2;
  unsigned is_dynamic : 1;    /* See dynamic.h. */
  unsigned name : 13;         /* An index into ts_type_names. */
  unsigned may_be_sparse : 1; /* See sparse.h. */
  unsigned overflow : 15;     /* The offset of a ts_table *, which is NULL until needed; 0 if there is none. */
  unsigned short pointers;    /* Where its list starts in ts_pointer_lists. */
  unsigned short properties;  /* Where its list starts in ts_property_lists. */
} ts_type;

/* An object that exists before the program runs is an array of these. */
typedef union ts_static_cell {
  ts_header header;
  double alignment;
} ts_static_cell;

/* Defined by the program, and fixed once it has started. A pointer list has the offsets of ts_ref fields and, plus one,
 * of ts_value fields, and ends with 0. A property list has the fixed properties, and ends with a NULL key. */
extern ts_type ts_types[];
extern unsigned short ts_pointer_lists[];
extern ts_property ts_property_lists[];
extern ts_string *const ts_type_names[];

#define TS_DESCRIPTION_OF(object) (&ts_types[TS_TYPE_OF(object) - TS_FIRST_PROGRAM_TYPE])

/* Where an object of a type that has an overflow table keeps it. */
#define TS_OVERFLOW_OF(object) ((ts_ref *)(void *)((char *)(object) + TS_DESCRIPTION_OF(object)->overflow))

/* NULL if the object has no table, or none yet. */
TS_INLINE ts_table *ts_table_of(ts_ref object) {
  return TS_DESCRIPTION_OF(object)->overflow == 0 ? NULL : *TS_OVERFLOW_OF(object);
}

/* A symbol itself, or a primitive as a string. */
ts_ref ts_to_key(ts_value key);
/* NULL if the type has no fixed property under the key. */
const ts_property *ts_fixed_property(ts_ref object, ts_ref key);
/* An own property, or TS_HOLE_VALUE. Elements and `length` are not properties here. */
ts_value ts_object_get(ts_ref object, ts_ref key);
/* A fixed property is converted to its representation unchecked. TypeError if frozen, or if there is no room. */
void ts_object_set(ts_ref object, ts_ref key, ts_value value);
/* Copies the enumerable properties and the elements of any value. */
void ts_object_assign(ts_ref target, ts_value source);
/* Removes a property or an element. TypeError if frozen. */
void ts_delete(ts_value target, ts_ref key);
/* Whether a cell is a string, an array or a view. */
int ts_has_elements(ts_ref cell);
/* Any key, on an array or a view; ts_indexed_get takes a string too. */
ts_value ts_indexed_get(ts_ref indexed, ts_value key);
void ts_indexed_set(ts_ref indexed, ts_value key, ts_value value);
/* How those two reach elements whose code only a program that has such a view should link. */
typedef struct ts_element_access {
  ts_value (*load)(ts_view *view, ts_i32 index);
  void (*store)(ts_view *view, ts_i32 index, ts_value value);
} ts_element_access;
extern ts_element_access ts_bigint_elements, ts_half_elements;
void ts_require_unfrozen(ts_value target, ts_u32 site);

/* Enumeration in JavaScript's order. Call ts_property_count first: positions hold until a property is added. */
ts_i32 ts_property_count(ts_ref object);
/* NULL unless the property there is present, enumerable and under a string. */
ts_string *ts_property_key(ts_ref object, ts_i32 position);
/* NULL if the property there is absent. */
ts_ref ts_stored_key(ts_ref object, ts_i32 position);
/* NULL unless the property there is present and enumerable. */
ts_ref ts_enumerable_key(ts_ref object, ts_i32 position);
ts_value ts_property_value(ts_ref object, ts_i32 position);

ts_string *ts_type_name(ts_ref object);

#endif
