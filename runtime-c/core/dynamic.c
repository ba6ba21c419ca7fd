#include "dynamic.h"

#include "exception.h"
#include "number.h"
#include "sparse.h"

#define IS_DYNAMIC(object) (TS_DESCRIPTION_OF(object)->is_dynamic)
#define UNUSUAL (TS_FLAG_FROZEN | TS_FLAG_DESCRIBED)

/* What a chain holds under a key. */
typedef struct chain_route {
  ts_ref start, key;
  ts_value value;
  size_t epoch;
  int may_intercept; /* Whether an heir's assignment might do other than add a property. */
} chain_route;

#define CHAIN_ROUTE_COUNT 1024

ts_slot_route ts_slot_routes[TS_ROUTE_COUNT];
static chain_route chain_routes[CHAIN_ROUTE_COUNT];
static ts_string length_key = TS_STRING_LATIN1("length", 6);

/* Judges by the first unit alone, since the general case makes sure. */
static int may_be_number(ts_string *key) {
  ts_i32 first = key->length == 0 ? 0 : ts_string_unit(key, 0);
  return first == '-' || first == 'I' || first == 'N' || (first >= '0' && first <= '9');
}

static int is_element_key(ts_ref object, ts_ref key) {
  if (TS_IS_SYMBOL(key) || !ts_has_elements(object)) return 0;
  if (TS_TYPE_OF(object) != TS_TYPE_STRING && TS_DESCRIPTION_OF(object)->kind == TS_KIND_VIEW && may_be_number(key))
    return 1;
  return ts_string_to_index(key) >= 0 || ts_string_equals(key, &length_key);
}

static void find_route(ts_slot_route *route, ts_ref object, ts_ref key) {
  const ts_property *property = IS_DYNAMIC(object) ? ts_fixed_property(object, key) : NULL;
  const ts_property *first = &ts_property_lists[TS_DESCRIPTION_OF(object)->properties], *before = property;
  route->key = key;
  route->type = TS_TYPE_OF(object);
  route->offset = property == NULL ? 0 : property->offset;
  route->previous = 0;
  route->is_plain = IS_DYNAMIC(object) && ts_listed_member(object, key) == NULL && !is_element_key(object, key);
  route->is_writable = route->is_plain && property != NULL && !(property->attributes & TS_READ_ONLY);
  while (property != NULL && property->attributes == 0 && route->previous == 0 && before-- != first)
    if (before->attributes == 0) route->previous = before->offset;
}

TS_ALWAYS_INLINE const ts_slot_route *route_for(ts_ref object, ts_ref key) {
  ts_slot_route *route = TS_ROUTE_FOR(object, key);
  if (TS_UNLIKELY(route->key != key || route->type != TS_TYPE_OF(object))) find_route(route, object, key);
  return route;
}

/* The hole if it is absent. */
static ts_value own_value(ts_ref object, ts_value key) {
  ts_value stored = ts_stored_under(object, key);
  return stored != TS_HOLE_VALUE || TS_TYPE_OF(object) == TS_TYPE_STRING ? stored
                                                                         : ts_released_member(object, ts_to_key(key));
}

/* Static code may change a built-in object without a word, so a chain is not remembered if it has room for that. */
static void search_chain(chain_route *route, ts_ref start, ts_ref key, int is_named) {
  ts_ref holder;
  int is_lasting = is_named;
  route->value = TS_HOLE_VALUE;
  route->may_intercept = 0;
  for (holder = start; holder != TS_NULL && route->value == TS_HOLE_VALUE; holder = ts_prototype_of(holder)) {
    route->value = own_value(holder, ts_box_ref(key));
    if (is_named && IS_DYNAMIC(holder) && !is_element_key(holder, key))
      TS_FLAGS_OF(holder) |= TS_FLAG_WATCHED;
    else if (is_named && (TS_DESCRIPTION_OF(holder)->overflow != 0 || ts_fixed_property(holder, key) != NULL))
      is_lasting = 0;
    /* A chain that ends in a described object may end in a proxy. */
    route->may_intercept = TS_FLAGS_OF(holder) & TS_FLAG_DESCRIBED;
    if (route->value == TS_HOLE_VALUE) continue;
    route->may_intercept = TS_FLAGS_OF(holder) & UNUSUAL || ts_is_accessor(route->value) ||
                           ts_given_attributes(holder, ts_box_ref(key)) & TS_READ_ONLY;
  }
  route->start = is_lasting ? start : NULL;
  route->key = key;
  route->epoch = ts_heap_epoch;
}

TS_ALWAYS_INLINE const chain_route *chain_route_for(ts_ref start, ts_ref key) {
  chain_route *route = &chain_routes[((size_t)key / 8 + (size_t)start / 8 * 29) % CHAIN_ROUTE_COUNT];
  if (TS_UNLIKELY(route->start != start || route->key != key || route->epoch != ts_heap_epoch))
    search_chain(route, start, key, 1);
  return route;
}

/* The hole if it is absent. */
TS_ALWAYS_INLINE ts_value follow(const ts_slot_route *route, ts_ref object, ts_ref key) {
  ts_value value = route->offset == 0 ? TS_HOLE_VALUE : TS_TAGGED_SLOT(object, route->offset);
  if (value != TS_HOLE_VALUE) return value;
  if (!route->is_plain) return chain_route_for(object, key)->value;
  if ((value = ts_overflow_get_name(*TS_OVERFLOW_OF(object), key)) != TS_HOLE_VALUE) return value;
  return chain_route_for(ts_prototype_of(object), key)->value;
}

ts_value ts_dynamic_search_named(ts_ref object, ts_ref key) {
  return ts_or_undefined(follow(route_for(object, key), object, key));
}

/* NULL unless the cell is a dynamic object. */
TS_ALWAYS_INLINE const ts_slot_route *cached_route(ts_slot_cache *cache, ts_ref cell, ts_ref key, int writes) {
  const ts_slot_route *route;
  if (TS_TYPE_OF(cell) < TS_FIRST_PROGRAM_TYPE || !IS_DYNAMIC(cell)) return NULL;
  route = route_for(cell, key);
  if (writes ? route->is_writable : route->offset != 0) {
    cache->type = route->type;
    cache->offset = route->offset;
  }
  if (route->is_plain) {
    cache->plain_type = route->type;
    cache->table = TS_DESCRIPTION_OF(cell)->overflow;
  }
  return route;
}

static TS_NOINLINE ts_value get_by_route(ts_slot_cache *cache, ts_ref cell, ts_ref key) {
  const ts_slot_route *route = cached_route(cache, cell, key, 0);
  ts_value value = route == NULL ? TS_HOLE_VALUE : ts_or_undefined(follow(route, cell, key));
  return ts_is_accessor(value) ? TS_HOLE_VALUE : value;
}

static TS_NOINLINE int set_by_route(ts_slot_cache *cache, ts_ref cell, ts_ref key, ts_value value, int defines) {
  return cached_route(cache, cell, key, 1) != NULL &&
         ts_dynamic_try_set_named(ts_box_ref(cell), ts_box_ref(key), value, defines);
}

/* NULL unless the cache leads straight to the name's entry in the object's table. */
TS_ALWAYS_INLINE ts_value *cached_entry(const ts_slot_cache *cache, ts_ref cell, ts_ref key, int unusual) {
  ts_table *table;
  if (TS_TYPE_OF(cell) != cache->plain_type || TS_FLAGS_OF(cell) & unusual) return NULL;
  table = *(ts_ref *)(void *)((char *)cell + cache->table);
  return table != NULL && ts_is_where_it_was(table, key) ? &ts_table_value(table, TS_LAST_ENTRY_OF(key)) : NULL;
}

ts_value ts_get_and_cache(ts_slot_cache *cache, ts_ref cell, ts_ref key) {
  const ts_value *entry = cached_entry(cache, cell, key, TS_FLAG_DESCRIBED);
  return entry != NULL ? *entry : get_by_route(cache, cell, key);
}

int ts_set_and_cache(ts_slot_cache *cache, ts_ref cell, ts_ref key, ts_value value, int defines) {
  ts_value *entry = cached_entry(cache, cell, key, UNUSUAL | TS_FLAG_WATCHED);
  if (entry == NULL) return set_by_route(cache, cell, key, value, defines);
  *entry = value;
  return 1;
}

/* A computed key is often a literal after all, which the caches can serve. NULL unless it is, and its route is plain.
 */
static const ts_slot_route *route_for_literal(ts_ref object, ts_value key) {
  const ts_slot_route *route;
  if (!ts_is_ref(key) || (size_t)key - (size_t)ts_literals >= (size_t)ts_literal_count * sizeof(ts_string)) return NULL;
  route = route_for(object, ts_unbox_ref(key));
  return route->is_plain ? route : NULL;
}

ts_value ts_dynamic_find_own(ts_value object, ts_value key) {
  return ts_or_undefined(own_value(ts_unbox_ref(object), key));
}

/* NULL unless the key is an index below the length of a dense array. */
TS_ALWAYS_INLINE ts_value *element_for(ts_ref object, ts_value key) {
  const ts_type *type = TS_DESCRIPTION_OF(object);
  ts_array *array = object;
  if (type->kind != TS_KIND_ARRAY || !type->is_dynamic) return NULL;
  return ts_has_plain_element(array, ts_value_index(key), 0) ? (ts_value *)array->data + ts_value_index(key) : NULL;
}

ts_value ts_dynamic_find(ts_value boxed, ts_value key) {
  ts_ref object = ts_unbox_ref(boxed);
  const ts_value *element = element_for(object, key);
  ts_value value;
  if (route_for_literal(object, key) != NULL) return ts_dynamic_search_named(object, ts_unbox_ref(key));
  if ((value = element != NULL ? *element : own_value(object, key)) != TS_HOLE_VALUE) return value;
  key = ts_box_ref(ts_to_key(key));
  /* A symbol's address stands for it until the next collection. */
  if (TS_IS_SYMBOL(ts_unbox_ref(key)))
    return ts_or_undefined(chain_route_for(ts_prototype_of(object), ts_unbox_ref(key))->value);
  while (value == TS_HOLE_VALUE && (object = ts_prototype_of(object)) != TS_NULL) value = own_value(object, key);
  return ts_or_undefined(value);
}

int ts_dynamic_has(ts_value boxed, ts_value key, int is_own) {
  ts_ref object = ts_unbox_ref(boxed);
  const ts_slot_route *route;
  if (is_own) return ts_given_attributes(object, key) >= 0;
  route = route_for_literal(object, key);
  return route != NULL ? follow(route, object, ts_unbox_ref(key)) != TS_HOLE_VALUE : ts_has(object, key);
}

#define IS_STORABLE(route) ((route)->offset == 0 ? (route)->is_plain : (route)->is_writable)

int ts_dynamic_try_add_named(ts_ref object, ts_ref key, ts_value value, int defines) {
  const ts_slot_route *route = route_for(object, key);
  ts_ref *table;
  if (!IS_STORABLE(route) || TS_FLAGS_OF(object) & UNUSUAL)
    return ts_dynamic_try_set(ts_box_ref(object), ts_box_ref(key), value, defines);
  table = TS_OVERFLOW_OF(object);
  if (!defines && !(*table != NULL && ts_is_where_it_was(*table, key)) &&
      chain_route_for(ts_prototype_of(object), key)->may_intercept)
    return 0;
  ts_dynamic_touch(object);
  if (route->offset == 0)
    ts_overflow_set_name(table, key, value);
  else if (*table == NULL && (route->previous == 0 || TS_TAGGED_SLOT(object, route->previous) != TS_HOLE_VALUE))
    TS_TAGGED_SLOT(object, route->offset) = value;
  else
    ts_dynamic_put(ts_box_ref(object), ts_box_ref(key), value);
  return 1;
}

int ts_dynamic_try_set(ts_value boxed, ts_value key, ts_value value, int defines) {
  ts_ref object = ts_unbox_ref(boxed);
  const ts_slot_route *route;
  chain_route chain;
  ts_value *element;
  if (!ts_is_cell(boxed) || ts_is_string(boxed) || !IS_DYNAMIC(object) || TS_FLAGS_OF(object) & UNUSUAL) return 0;
  if ((element = element_for(object, key)) != NULL && !(TS_FLAGS_OF(object) & TS_FLAG_WATCHED)) {
    *element = value;
    return 1;
  }
  if ((route = route_for_literal(object, key)) != NULL && IS_STORABLE(route))
    return ts_dynamic_try_set_named(boxed, key, value, defines);
  /* A typed array converts an object, and ignores some strings as keys. */
  if (TS_DESCRIPTION_OF(object)->kind == TS_KIND_VIEW && (ts_is_cell(value) || ts_is_cell(key))) return 0;
  if (!ts_is_number(key) || !ts_has_elements(object)) {
    key = ts_box_ref(ts_to_key(key));
    if (defines)
      chain.may_intercept = ts_listed_member(object, ts_unbox_ref(key)) != NULL;
    else
      search_chain(&chain, object, ts_unbox_ref(key), 0);
    if (chain.may_intercept) return 0;
  }
  ts_dynamic_put(boxed, key, value);
  return 1;
}

static int is_fixed(ts_ref object, ts_value key) {
  const ts_member *member = ts_is_number(key) ? NULL : ts_listed_member(object, ts_to_key(key));
  return member != NULL && member->is_fixed;
}

static ts_ref changeable(ts_value boxed, ts_value key) {
  ts_ref object = ts_unbox_ref(boxed);
  if (!IS_DYNAMIC(object) || is_fixed(object, key))
    ts_raise(TS_TYPE_ERROR, "A built-in object cannot be changed through a computed key or by dynamic code");
  ts_dynamic_touch(object);
  return object;
}

void ts_dynamic_put(ts_value boxed, ts_value key, ts_value value) {
  ts_ref object = changeable(boxed, key);
  if (ts_is_accessor(value)) TS_FLAGS_OF(object) |= TS_FLAG_DESCRIBED;
  if (TS_DESCRIPTION_OF(object)->may_be_sparse)
    ts_sparse_set(object, key, value);
  else if (ts_has_elements(object))
    ts_indexed_set(object, key, value);
  else
    ts_object_set(object, ts_to_key(key), value);
}

void ts_dynamic_remove(ts_value boxed, ts_value key) {
  ts_ref object = changeable(boxed, key);
  /* The table keeps the empty slot from being filled out of order. */
  if (ts_table_of(object) == NULL) *TS_OVERFLOW_OF(object) = ts_table_new(1);
  ts_delete_member(object, ts_to_key(key));
}

void ts_dynamic_describe(ts_ref object) {
  if (!IS_DYNAMIC(object)) return;
  ts_dynamic_touch(object);
  TS_FLAGS_OF(object) |= TS_FLAG_DESCRIBED;
}

static int is_empty(ts_ref object) {
  return object != TS_NULL && IS_DYNAMIC(object) && !TS_IS_DESCRIBED(object) && !ts_has_elements(object) &&
         ts_declared_key(object, 0) == NULL && ts_property_count(object) == 0;
}

int ts_is_usual(ts_ref object) {
  ts_ref prototype = ts_prototype_of(object), implied = TS_LINEAGE_OF(object)->prototype;
  /* A generator first inherits from its function's `prototype`, which is nearly always empty. */
  if (prototype != implied && is_empty(prototype)) prototype = ts_prototype_of(prototype);
  if (TS_IS_DESCRIBED(object) || prototype != implied) return 0;
  if (prototype == TS_NULL || IS_DYNAMIC(prototype)) return 0;
  return ts_prototype_of(prototype) == TS_NULL || ts_table_of(object) == NULL;
}

ts_value ts_later_argument(ts_value more, ts_i32 position) {
  return ts_is_ref(more) ? ts_array_argument(ts_unbox_ref(more), position) : TS_VALUE_UNDEFINED;
}

void ts_gather_arguments(ts_array *rest, ts_i32 from, ts_value first, ts_value second, ts_value third, ts_value more) {
  ts_i32 position;
  if (ts_is_ref(more)) {
    ts_array_append_from(rest, ts_unbox_ref(more), from);
    return;
  }
  /* An empty array has room for four. */
  for (position = from; position < ts_unbox_i32(more); position++)
    ((ts_value *)rest->data)[rest->length++] = position == 0 ? first : position == 1 ? second : third;
}
