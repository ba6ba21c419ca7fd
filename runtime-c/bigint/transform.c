/* Multiplication of very long numbers, in time that is close to linear.
 *
 * The limbs of a factor are the coefficients of a polynomial. Modulo a prime that has roots of unity of a high order, a
 * Fourier transform evaluates both polynomials at those roots, exactly. Their product's values are then transformed
 * back. Three primes together are large enough for any coefficient, which the Chinese remainder theorem recovers.
 *
 * Products modulo a prime are Montgomery's, so each is also divided by one more than the greatest limb. A constant that
 * is "lifted" has been multiplied by that beforehand. */
#include "limbs.h"

#include <string.h>

#define PRIMES 3

/* In ascending order, each with a number that is no square modulo it. */
#if TS_LIMB_BITS == 64
static const ts_limb primes[PRIMES][2] = {
    {TS_U64(0x7fffffdb, 1), 3}, {TS_U64(0x7fffffe9, 1), 19}, {TS_U64(0x7ffffff9, 1), 3}};
#else
static const ts_limb primes[PRIMES][2] = {{0x6c000001, 11}, {0x78000001, 11}, {0x7e000001, 5}};
#endif

typedef struct field {
  ts_limb prime;
  ts_limb inverse; /* Its product with the prime has a low limb of 1. */
  ts_limb one;     /* Lifted. */
  ts_limb lifter;  /* 1, lifted twice. */
} field;

/* Without a branch, which could not be predicted. */
TS_ALWAYS_INLINE ts_limb minus(const field *f, ts_limb a, ts_limb b) {
  ts_limb difference = a - b;
  return difference + (f->prime & (0 - (difference >> (TS_LIMB_BITS - 1))));
}

TS_ALWAYS_INLINE ts_limb plus(const field *f, ts_limb a, ts_limb b) {
  return minus(f, a + b, f->prime);
}

/* Only `b` need be below the prime. */
TS_ALWAYS_INLINE ts_limb times(const field *f, ts_limb a, ts_limb b) {
  ts_wide product = (ts_wide)a * b;
  return minus(f, TS_HIGH_LIMB(product), TS_HIGH_LIMB((ts_wide)((ts_limb)product * f->inverse) * f->prime));
}

static void start_field(field *f, ts_limb prime) {
  int step;
  f->prime = f->inverse = prime;
  for (step = 0; step < 5; step++) f->inverse *= 2 - prime * f->inverse;
  f->lifter = f->one = (0 - prime) % prime;
  for (step = 0; step < TS_LIMB_BITS; step++) f->lifter = plus(f, f->lifter, f->lifter);
}

/* The result is lifted, and the base is not. */
static ts_limb power(const field *f, ts_limb base, ts_limb exponent) {
  ts_limb result = f->one;
  for (base = times(f, base, f->lifter); exponent != 0; exponent >>= 1, base = times(f, base, base))
    if (exponent & 1) result = times(f, result, base);
  return result;
}

static ts_limb reciprocal(const field *f, ts_limb number) {
  return power(f, number, f->prime - 2);
}

/* The values hold a polynomial modulo x^size - r^2, where r is the block's root. Each step splits it into those modulo
 * x^half - r and x^half + r, whose roots are the two at twice the block's number. */
static void transform(const field *shared, ts_limb *values, size_t size, const ts_limb *roots, size_t block) {
  const field f = *shared;
  ts_limb root = roots[block];
  size_t half = size / 2, at;
  for (at = 0; at < half; at++) {
    ts_limb low = values[at], high = times(&f, values[at + half], root);
    values[at] = plus(&f, low, high);
    values[at + half] = minus(&f, low, high);
  }
  if (half == 1) return;
  transform(shared, values, half, roots, block * 2);
  transform(shared, values + half, half, roots, block * 2 + 1);
}

/* With the same roots for their reciprocals, it leaves coefficient n at position -n, and `size` times too great. */
static void transform_back(const field *shared, ts_limb *values, size_t size, const ts_limb *roots, size_t block) {
  const field f = *shared;
  ts_limb root = roots[block];
  size_t half = size / 2, at;
  if (half > 1) {
    transform_back(shared, values, half, roots, block * 2);
    transform_back(shared, values + half, half, roots, block * 2 + 1);
  }
  for (at = 0; at < half; at++) {
    ts_limb low = values[at], high = values[at + half];
    values[at] = plus(&f, low, high);
    values[at + half] = times(&f, low + f.prime - high, root);
  }
}

static void find_roots(const field *f, ts_limb non_square, ts_limb *roots, size_t count) {
  size_t known, at;
  roots[0] = f->one;
  for (known = 1; known < count; known *= 2) {
    ts_limb step = power(f, non_square, (f->prime - 1) / (ts_limb)(known * 4));
    for (at = 0; at < known; at++) roots[known + at] = times(f, roots[at], step);
  }
}

static void evaluate(const field *f, ts_limb *values, size_t size, const ts_limb *roots, const ts_limb *a,
                     size_t length) {
  size_t at;
  for (at = 0; at < length; at++) values[at] = times(f, a[at], f->one);
  memset(values + length, 0, (size - length) * sizeof *values);
  transform(f, values, size, roots, 0);
}

/* Writes each coefficient as x + p * (y + q * z), for the first two primes p and q, and carries. */
static void recombine(const field *fields, const ts_limb *residues, size_t size, ts_limb *product, size_t length) {
  const field *second = &fields[1], *third = &fields[2];
  ts_limb p = fields[0].prime, q = second->prime;
  ts_limb over_p_in_second = reciprocal(second, p), over_p = reciprocal(third, p), over_q = reciprocal(third, q);
  ts_wide carry = 0;
  size_t at;
  for (at = 0; at < length; at++) {
    const ts_limb *residue = residues + ((size - at) & (size - 1));
    ts_limb x = residue[0], y = times(second, minus(second, residue[size], x), over_p_in_second);
    ts_limb z = times(third, minus(third, times(third, minus(third, residue[size * 2], x), over_p), y), over_q);
    ts_wide upper = (ts_wide)q * z + y, low = (ts_wide)p * (ts_limb)upper + x + (ts_limb)carry;
    product[at] = (ts_limb)low;
    carry = (ts_wide)p * TS_HIGH_LIMB(upper) + TS_HIGH_LIMB(low) + TS_HIGH_LIMB(carry);
  }
}

void ts_limbs_convolve(ts_limb *product, const ts_limb *a, ts_i32 a_length, const ts_limb *b, ts_i32 b_length) {
  size_t length = (size_t)a_length + (size_t)b_length, size = 4, at;
  int is_square = a == b && a_length == b_length, which;
  field fields[PRIMES];
  ts_scratch scratch;
  ts_limb *residues, *other, *roots;
  while (size < length) size *= 2;
  residues = ts_scratch_take(&scratch, size * (PRIMES + 1) + size / 2);
  other = residues + size * PRIMES;
  roots = other + size;
  for (which = 0; which < PRIMES; which++) {
    field *f = &fields[which];
    ts_limb *values = residues + size * (size_t)which, scale;
    start_field(f, primes[which][0]);
    find_roots(f, primes[which][1], roots, size / 2);
    evaluate(f, values, size, roots, a, (size_t)a_length);
    if (!is_square) evaluate(f, other, size, roots, b, (size_t)b_length);
    scale = times(f, reciprocal(f, (ts_limb)size), f->lifter);
    for (at = 0; at < size; at++) values[at] = times(f, times(f, values[at], (is_square ? values : other)[at]), scale);
    transform_back(f, values, size, roots, 0);
  }
  recombine(fields, residues, size, product, length);
  ts_scratch_release(&scratch);
}
