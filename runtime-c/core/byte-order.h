/* Views whose byte order a program can observe are little-endian on every machine, and have a flag that says so.
 * Their elements are read and written a byte at a time, which an optimiser turns into PowerPC's byte-reversed loads and
 * stores. Where the machine is known to be little-endian, they are plain elements. */
#ifndef TS_BYTE_ORDER_H
#define TS_BYTE_ORDER_H

#include "array.h"
#include "number.h"

#define TS_VIEW_LITTLE 0x10
#define TS_MAKE_LITTLE(view) (((ts_view *)(view))->header.flags |= TS_VIEW_LITTLE)

typedef union ts_single {
  float number;
  ts_u32 bits;
} ts_single;

/* Up to eight bytes, in either order. */
TS_INLINE ts_u64 ts_load_bytes(const unsigned char *first, ts_i32 size, int is_little_endian) {
  ts_u64 bits = 0;
  ts_i32 index;
  for (index = 0; index < size; index++) bits = bits << 8 | first[is_little_endian ? size - 1 - index : index];
  return bits;
}

TS_INLINE void ts_store_bytes(unsigned char *first, ts_i32 size, int is_little_endian, ts_u64 bits) {
  ts_i32 index;
  for (index = 0; index < size; index++, bits >>= 8)
    first[is_little_endian ? index : size - 1 - index] = (unsigned char)bits;
}

/* Changes elements between little-endian and the machine's own order. */
void ts_view_turn(const ts_view *view, ts_i32 first, ts_i32 count);
/* Gives a view the machine's order for a call of a C function, after which all are taken back at once. */
void ts_view_lend(ts_ref view);
void ts_views_take_back(void);

#if defined(TS_MODERN_GNUC) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define TS_LITTLE_LOAD(name, view, index) TS_VIEW_ELEMENT(name, view, index)
#define TS_LITTLE_STORE(name, view, index, value) (TS_VIEW_ELEMENT(name, view, index) = (value))
#else
#define TS_LITTLE_LOAD(name, view, index) ts_load_little_##name((unsigned char *)&TS_VIEW_ELEMENT(name, view, index))
#define TS_LITTLE_STORE(name, view, index, value)                                                                      \
  ts_store_little_##name((unsigned char *)&TS_VIEW_ELEMENT(name, view, index), value)
#define ts_load_little_int16(at) ((short)ts_load_little_uint16(at))
#define ts_load_little_int32(at) ((ts_i32)ts_load_little_uint32(at))
#define ts_store_little_int16(at, value) ts_store_little_uint16(at, (unsigned short)(value))
#define ts_store_little_int32(at, value) ts_store_little_uint32(at, (ts_u32)(value))

TS_ALWAYS_INLINE unsigned short ts_load_little_uint16(const unsigned char *at) {
  return (unsigned short)(at[0] | at[1] << 8);
}

TS_ALWAYS_INLINE ts_u32 ts_load_little_uint32(const unsigned char *at) {
  return at[0] | (ts_u32)at[1] << 8 | (ts_u32)at[2] << 16 | (ts_u32)at[3] << 24;
}

TS_ALWAYS_INLINE float ts_load_little_float32(const unsigned char *at) {
  ts_single single;
  single.bits = ts_load_little_uint32(at);
  return single.number;
}

TS_ALWAYS_INLINE double ts_load_little_float64(const unsigned char *at) {
  return ts_f64_from_bits(TS_U64(ts_load_little_uint32(at + 4), ts_load_little_uint32(at)));
}

TS_ALWAYS_INLINE void ts_store_little_uint16(unsigned char *at, unsigned short value) {
  at[0] = (unsigned char)value;
  at[1] = (unsigned char)(value >> 8);
}

TS_ALWAYS_INLINE void ts_store_little_uint32(unsigned char *at, ts_u32 value) {
  at[0] = (unsigned char)value;
  at[1] = (unsigned char)(value >> 8);
  at[2] = (unsigned char)(value >> 16);
  at[3] = (unsigned char)(value >> 24);
}

TS_ALWAYS_INLINE void ts_store_little_float32(unsigned char *at, float value) {
  ts_single single;
  single.number = value;
  ts_store_little_uint32(at, single.bits);
}

TS_ALWAYS_INLINE void ts_store_little_float64(unsigned char *at, double value) {
  ts_u64 bits = ts_f64_bits(value);
  ts_store_little_uint32(at, (ts_u32)bits);
  ts_store_little_uint32(at + 4, (ts_u32)(bits >> 32));
}
#endif

#endif
