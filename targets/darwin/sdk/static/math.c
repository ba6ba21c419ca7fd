/* The part of libm that fdlibm does not supply, or supplies too slowly. */
#include <math.h>
#include <stdint.h>

double ldexp(double x, int exponent) {
  return scalbn(x, exponent);
}

#ifdef __ppc__

#define TWO_TO_128 340282366920938463463374607431768211456.0
#define TWO_TO_256 (TWO_TO_128 * TWO_TO_128)

static double neighbour(double value, int step) {
  union {
    double number;
    int64_t bits;
  } cell;
  cell.number = value;
  cell.bits += step;
  return cell.number;
}

/* A G3 has no fsqrt, only an estimate of 1 / sqrt(x) that is good to five bits. */
static double root_of_moderate(double x) {
  double estimate, root, half_inverse;
  int round;
  __asm__("frsqrte %0, %1" : "=f"(estimate) : "f"(x));
  root = x * estimate;
  half_inverse = 0.5 * estimate;
  for (round = 0; round < 3; round++) {
    double error = __builtin_fma(-root, half_inverse, 0.5);
    root = __builtin_fma(root, error, root);
    half_inverse = __builtin_fma(half_inverse, error, half_inverse);
  }
  root = __builtin_fma(__builtin_fma(-root, root, x), half_inverse, root);
  /* Tuckerman's test: the root is rounded right when x lies between its products with its two neighbours. */
  if (__builtin_fma(root, neighbour(root, 1), -x) < 0) return neighbour(root, 1);
  return __builtin_fma(root, neighbour(root, -1), -x) < 0 ? root : neighbour(root, -1);
}

double sqrt(double x) {
  if (x > 1e-280 && x < 1e280) return root_of_moderate(x);
  if (x < 0) return NAN;
  if (x == 0 || x - x != 0) return x;
  return x < 1 ? root_of_moderate(x * TWO_TO_256) / TWO_TO_128 : root_of_moderate(x / TWO_TO_256) * TWO_TO_128;
}

#else

double sqrt(double x) {
  __asm__("sqrtsd %0, %0" : "+x"(x));
  return x;
}

#endif
