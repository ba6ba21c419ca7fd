/* Numbers of half precision: a sign, 5 bits of exponent and 10 of fraction. */
#include "byte-order.h"
#include "object.h"
#include "operators.h"

#define SIGN 0x8000
#define INFINITE 0x7c00
#define QUIET_NAN 0x7e00
#define FRACTION_BITS 10
/* How many more bits of fraction a double has, and how much greater the bias of its exponent is. */
#define LOST_BITS 42
#define LOST_BIAS ((ts_u64)(1023 - 15) << FRACTION_BITS)
/* The reciprocal of the least positive number, and the least that is normal. */
#define STEPS 16777216.0
#define LEAST_NORMAL (1024 / STEPS)

double ts_half_to_f64(ts_i32 half) {
  ts_i32 magnitude = half & (SIGN - 1);
  double number = magnitude / STEPS;
  if (magnitude >= INFINITE)
    number = magnitude == INFINITE ? TS_INFINITY : TS_NAN;
  else if (magnitude >> FRACTION_BITS != 0)
    number = ts_f64_from_bits(((ts_u64)magnitude + LOST_BIAS) << LOST_BITS);
  return half & SIGN ? -number : number;
}

ts_i32 ts_f64_to_half(double number) {
  ts_u64 bits = ts_f64_bits(number) << 1 >> 1;
  ts_i32 sign = (ts_i32)(ts_f64_bits(number) >> 48) & SIGN;
  double magnitude = ts_f64_from_bits(bits);
  if (number != number) return QUIET_NAN;
  if (magnitude >= 65536) return sign | INFINITE;
  /* Both round a tie to even: the first by an addition that leaves no room for a fraction. */
  if (magnitude < LEAST_NORMAL) return sign | (ts_i32)ts_f64_bits(magnitude * STEPS + 4503599627370496.0);
  bits += ((ts_u64)1 << (LOST_BITS - 1)) - 1 + (bits >> LOST_BITS & 1);
  return sign | (ts_i32)((bits >> LOST_BITS) - LOST_BIAS);
}

double ts_half_load(ts_view *view, ts_i32 index) {
  unsigned char *element = (unsigned char *)view->data + (size_t)index * 2;
  unsigned short half;
  memcpy(&half, element, 2);
  return ts_half_to_f64(view->header.flags & TS_VIEW_LITTLE ? (ts_i32)ts_load_bytes(element, 2, 1) : half);
}

void ts_half_store(ts_view *view, ts_i32 index, double number) {
  unsigned char *element = (unsigned char *)view->data + (size_t)index * 2;
  unsigned short half = (unsigned short)ts_f64_to_half(number);
  memcpy(element, &half, 2);
  if (view->header.flags & TS_VIEW_LITTLE) ts_store_bytes(element, 2, 1, half);
}

static ts_value load_element(ts_view *view, ts_i32 index) {
  return ts_box_f64(ts_half_load(view, index));
}

static void store_element(ts_view *view, ts_i32 index, ts_value value) {
  ts_half_store(view, index, ts_to_number(value));
}

void ts_half_views_start(void) {
  ts_half_elements.load = load_element;
  ts_half_elements.store = store_element;
}
