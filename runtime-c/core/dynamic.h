/* The properties of dynamic objects, which the compiler knows nothing about.
 *
 * Such an object has a tagged slot for each property that it is expected to get, and an overflow table for the rest.
 * Two caches make a name quick. One gives the slot that a type has for it. The other gives what a prototype chain
 * holds under it, and is emptied by each collection and by each change to an object that it has looked into.
 *
 * Keys are listed in the order of the slots and then of the table. So an empty slot is filled only while the one
 * before it is full and there is no table. Otherwise the property goes in the table.
 *
 * A "named" key is a literal or a static symbol, whose address stands for it. */
#ifndef TS_DYNAMIC_H
#define TS_DYNAMIC_H

#include "inherit.h"

/* Its attributes may have been changed, or it may hold accessors. */
#define TS_FLAG_DESCRIBED 0x40
/* The cache of prototype chains has looked into it. */
#define TS_FLAG_WATCHED 0x20

typedef struct ts_slot_route {
  ts_ref key;
  unsigned short type;
  unsigned short offset;   /* Of a tagged slot; 0 if there is none. */
  unsigned short previous; /* Of the slot that must be full before this one is filled; 0 if there is none. */
  unsigned char is_plain;  /* Whether the slot or the table is all that the object can have under the key. */
  unsigned char is_writable;
} ts_slot_route;

#define TS_ROUTE_COUNT 2048
extern ts_slot_route ts_slot_routes[TS_ROUTE_COUNT];

#define TS_ROUTE_FOR(object, key) (&ts_slot_routes[((size_t)(key) / 8 + TS_TYPE_OF(object) * 61) % TS_ROUTE_COUNT])
#define TS_TAGGED_SLOT(object, offset) (*(ts_value *)(void *)((char *)(object) + (offset)))

/* These give undefined for a property that is absent, and run no getter. */
ts_value ts_dynamic_search_named(ts_ref object, ts_ref key);
ts_value ts_dynamic_find(ts_value object, ts_value key);
ts_value ts_dynamic_find_own(ts_value object, ts_value key);

TS_INLINE ts_value ts_dynamic_find_named(ts_value boxed, ts_value name) {
  ts_ref object = ts_unbox_ref(boxed), key = ts_unbox_ref(name);
  const ts_slot_route *route = TS_ROUTE_FOR(object, key);
  if (TS_LIKELY(route->key == key && route->type == TS_TYPE_OF(object) && route->offset != 0)) {
    ts_value value = TS_TAGGED_SLOT(object, route->offset);
    if (TS_LIKELY(value != TS_HOLE_VALUE)) return value;
  }
  return ts_dynamic_search_named(object, key);
}

int ts_dynamic_has(ts_value object, ts_value key, int is_own);

/* These store a value if that is all that an assignment or a definition would do, and say whether they did. */
int ts_dynamic_try_add_named(ts_ref object, ts_ref key, ts_value value, int defines);
int ts_dynamic_try_set(ts_value object, ts_value key, ts_value value, int defines);

TS_INLINE int ts_dynamic_try_set_named(ts_value boxed, ts_value name, ts_value value, int defines) {
  ts_ref object = ts_unbox_ref(boxed), key = ts_unbox_ref(name);
  const ts_slot_route *route = TS_ROUTE_FOR(object, key);
  if (TS_LIKELY(route->key == key && route->type == TS_TYPE_OF(object) && route->is_writable &&
                TS_FLAGS_OF(object) < TS_FLAG_WATCHED && TS_TAGGED_SLOT(object, route->offset) != TS_HOLE_VALUE)) {
    TS_TAGGED_SLOT(object, route->offset) = value;
    return 1;
  }
  return ts_dynamic_try_add_named(object, key, value, defines);
}

/* What one access in hot code remembers. No type has the number 0. */
typedef struct ts_slot_cache {
  unsigned short type, offset;      /* The last type that had a slot for the name, and where. */
  unsigned short plain_type, table; /* The last whose route was plain, and the offset of its table. */
} ts_slot_cache;
#define TS_SLOT_CACHE(name) static ts_slot_cache name

ts_value ts_get_and_cache(ts_slot_cache *cache, ts_ref cell, ts_ref key);
int ts_set_and_cache(ts_slot_cache *cache, ts_ref cell, ts_ref key, ts_value value, int defines);

/* A named property of any value, or the hole unless that is a dynamic object and no accessor is found. */
TS_INLINE ts_value ts_cached_get(ts_slot_cache *cache, ts_value boxed, ts_ref key) {
  ts_ref cell = ts_unbox_ref(boxed);
  if (TS_UNLIKELY(!ts_is_cell(boxed))) return TS_HOLE_VALUE;
  if (TS_LIKELY(TS_TYPE_OF(cell) == cache->type && !(TS_FLAGS_OF(cell) & TS_FLAG_DESCRIBED) &&
                TS_TAGGED_SLOT(cell, cache->offset) != TS_HOLE_VALUE))
    return TS_TAGGED_SLOT(cell, cache->offset);
  return ts_get_and_cache(cache, cell, key);
}

/* ts_dynamic_try_set_named, for any value. */
TS_INLINE int ts_cached_set(ts_slot_cache *cache, ts_value boxed, ts_ref key, ts_value value, int defines) {
  ts_ref cell = ts_unbox_ref(boxed);
  if (TS_UNLIKELY(!ts_is_cell(boxed))) return 0;
  if (TS_UNLIKELY(TS_TYPE_OF(cell) != cache->type || TS_FLAGS_OF(cell) >= TS_FLAG_WATCHED ||
                  TS_TAGGED_SLOT(cell, cache->offset) == TS_HOLE_VALUE))
    return ts_set_and_cache(cache, cell, key, value, defines);
  TS_TAGGED_SLOT(cell, cache->offset) = value;
  return 1;
}

TS_ALWAYS_INLINE int ts_has_plain_element(const ts_array *array, ts_i32 index, int unusual) {
  return (ts_u32)index < (ts_u32)array->length && !TS_IS_SPARSE(array) && !(array->header.flags & unusual);
}

/* These two take a dynamic array. The first gives the hole, and the second 0, unless it plainly has the index. */
TS_INLINE ts_value ts_plain_element(ts_array *array, ts_i32 index) {
  return ts_has_plain_element(array, index, TS_FLAG_DESCRIBED) ? ((ts_value *)array->data)[index] : TS_HOLE_VALUE;
}
TS_INLINE int ts_try_set_element(ts_array *array, ts_i32 index, ts_value value) {
  if (!ts_has_plain_element(array, index, TS_FLAG_DESCRIBED | TS_FLAG_FROZEN | TS_FLAG_WATCHED)) return 0;
  ((ts_value *)array->data)[index] = value;
  return 1;
}

/* These two honour no attribute. TypeError for a built-in object that is not dynamic, and for a fixed member. */
void ts_dynamic_put(ts_value object, ts_value key, ts_value value);
void ts_dynamic_remove(ts_value object, ts_value key);

#define ts_dynamic_prototype(object) ts_box_ref(ts_prototype_of(ts_unbox_ref(object)))

/* Call this before changing what an object inherits from or holds. */
TS_INLINE void ts_dynamic_touch(ts_ref object) {
  if (TS_UNLIKELY(TS_FLAGS_OF(object) & TS_FLAG_WATCHED)) ts_heap_epoch++;
}
/* Does nothing to an object that is not dynamic. */
void ts_dynamic_describe(ts_ref object);

#define TS_IS_DESCRIBED(object) TS_UNLIKELY(TS_FLAGS_OF(object) & TS_FLAG_DESCRIBED)
/* Whether an object has the built-in prototype of its type, and nothing of its own that could hide a member of it. */
int ts_is_usual(ts_ref object);

/* A dispatcher has the first three arguments of a call, and then either their count or an array of them all. */
#define TS_ARGUMENT_COUNT(more) (ts_is_ref(more) ? ((ts_array *)ts_unbox_ref(more))->length : ts_unbox_i32(more))
ts_value ts_later_argument(ts_value more, ts_i32 position);
void ts_gather_arguments(ts_array *rest, ts_i32 from, ts_value first, ts_value second, ts_value third, ts_value more);

#endif
