/* BigInts as the keys of a Map or a Set, where they compare by value. */
#include "bigint.h"

#include "core/table.h"

static ts_i32 find(ts_table *table, ts_bigint *key, ts_u32 *slot) {
  ts_u32 hash = TS_IS_NEGATIVE(key);
  ts_i32 index;
  for (index = 0; index < key->length; index++) {
    ts_limb limb = ts_limbs_of(key)[index];
    hash = (hash ^ hash >> 15) * 0x85ebca6bu + (ts_u32)(limb >> 16 >> 16) * 0xc2b2ae35u + (ts_u32)limb;
  }
  key->hash = hash = TS_HASH_OF_I32(hash);
  for (*slot = hash; (index = ts_table_slot(table, *slot) - 1) >= 0; *slot += TS_STRIDE_OF(hash)) {
    ts_value found = ts_table_key(table, index);
    ts_bigint *other = ts_unbox_ref(found);
    if (ts_is_bigint(found) && other->hash == hash && ts_bigint_compare(other, key) == 0) break;
  }
  return index;
}

ts_i32 ts_table_find_bigint(ts_ref table, ts_bigint *key) {
  ts_u32 slot;
  return find(table, key, &slot);
}

ts_i32 ts_table_add_bigint(ts_ref table, ts_bigint *key) {
  ts_u32 slot;
  ts_i32 index = find(table, key, &slot);
  return index >= 0 ? index : ts_table_add_new(table, ts_box_ref(key), slot);
}

int ts_table_delete_bigint(ts_ref table, ts_bigint *key) {
  return ts_table_delete_at(table, ts_table_find_bigint(table, key));
}
