/* Arrays that are mostly holes, and keys of arrays that are no indexes.
 *
 * An array turns sparse when it would otherwise gain a great many holes at once. Its `capacity` is then negative, and
 * its `data` is a table from indexes to tagged elements. It turns dense again when enough of it is filled. A key such
 * as -1 or 0.5 names an ordinary property, in the overflow table.
 *
 * Only the types that the compiler has marked can hold either, and only emitted code that reaches such a type tests for
 * it. All of these functions take a dense array too. */
#ifndef TS_SPARSE_H
#define TS_SPARSE_H

#include "object.h"

/* Any key. The first gives the hole for one that is absent. */
TS_SELDOM ts_value ts_sparse_get(ts_array *array, ts_value key);
TS_SELDOM void ts_sparse_set(ts_array *array, ts_value key, ts_value value);

/* As in array.h. */
void ts_sparse_set_length(ts_array *array, ts_i32 length);
void ts_sparse_drop_first(ts_array *array);
void ts_sparse_copy(ts_array *target, ts_i32 at, ts_array *source, ts_i32 from, ts_i32 count);

/* For an array that is sparse: the first index from one on that has an element, or else the greater of it and the
 * length. */
ts_i32 ts_sparse_next(ts_array *array, ts_i32 index);

#endif
