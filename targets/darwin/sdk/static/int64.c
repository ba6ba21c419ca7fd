/* What the compiler calls for 64-bit arithmetic that a 32-bit processor lacks. */
#include <stdint.h>

#ifndef __LP64__

#define TWO_TO_32 4294967296.0
#define HIGH(value) ((uint32_t)((value) >> 32))
#define JOIN(high, low) ((uint64_t)(uint32_t)(high) << 32 | (uint32_t)(low))
#define MAGNITUDE(value) ((value) < 0 ? -(uint64_t)(value) : (uint64_t)(value))

uint64_t __ashldi3(uint64_t value, int count) {
  uint32_t high = HIGH(value), low = (uint32_t)value;
  return count >= 32 ? JOIN(low << (count - 32), 0) : JOIN(high << count | low >> 1 >> (31 - count), low << count);
}

uint64_t __lshrdi3(uint64_t value, int count) {
  uint32_t high = HIGH(value), low = (uint32_t)value;
  return count >= 32 ? high >> (count - 32) : JOIN(high >> count, low >> count | high << 1 << (31 - count));
}

int64_t __ashrdi3(int64_t value, int count) {
  return (int64_t)(value < 0 ? ~__lshrdi3(~(uint64_t)value, count) : __lshrdi3((uint64_t)value, count));
}

/* Divides by a small number in three machine divisions, as printing digits does all the time. */
static uint64_t divide_by_short(uint64_t dividend, uint32_t divisor) {
  uint32_t high = HIGH(dividend), low = (uint32_t)dividend;
  uint32_t middle = high % divisor << 16 | low >> 16;
  uint32_t last = middle % divisor << 16 | (low & 0xffff);
  return JOIN(high / divisor, middle / divisor << 16 | last / divisor);
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
  uint64_t quotient = 0;
  int shift;
  if (divisor > dividend) return 0;
  if (HIGH(dividend) == 0) return (uint32_t)dividend / (uint32_t)divisor;
  if (divisor <= 0xffff) return divide_by_short(dividend, (uint32_t)divisor);
  shift = __builtin_clzll(divisor) - __builtin_clzll(dividend);
  for (divisor = __ashldi3(divisor, shift); shift >= 0; shift--, divisor >>= 1) {
    quotient <<= 1;
    if (dividend < divisor) continue;
    dividend -= divisor;
    quotient |= 1;
  }
  return quotient;
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) {
  return dividend - __udivdi3(dividend, divisor) * divisor;
}

int64_t __divdi3(int64_t dividend, int64_t divisor) {
  uint64_t quotient = __udivdi3(MAGNITUDE(dividend), MAGNITUDE(divisor));
  return (int64_t)((dividend < 0) != (divisor < 0) ? -quotient : quotient);
}

int64_t __moddi3(int64_t dividend, int64_t divisor) {
  return (int64_t)((uint64_t)dividend - (uint64_t)__divdi3(dividend, divisor) * (uint64_t)divisor);
}

/* Both terms are exact, so the sum is rounded once. */
double __floatdidf(int64_t value) {
  return (int32_t)HIGH(value) * TWO_TO_32 + (uint32_t)value;
}

double __floatundidf(uint64_t value) {
  return HIGH(value) * TWO_TO_32 + (uint32_t)value;
}

uint64_t __fixunsdfdi(double value) {
  uint32_t high = (uint32_t)(value / TWO_TO_32);
  return JOIN(high, (uint32_t)(value - high * TWO_TO_32));
}

int64_t __fixdfdi(double value) {
  return (int64_t)(value < 0 ? -__fixunsdfdi(-value) : __fixunsdfdi(value));
}

#endif
