/* The functions of vendor/libm, which every target links so that all give the same digits. */
#ifndef TS_LIBM_H
#define TS_LIBM_H

double acos(double), acosh(double), asin(double), asinh(double), atan(double), atan2(double, double), atanh(double);
double cbrt(double), cos(double), cosh(double), exp(double), expm1(double), log(double), log10(double), log1p(double);
double log2(double), pow(double, double), sin(double), sinh(double), tan(double), tanh(double);

/* From 0 up to but not including 1. Not for secrets. */
double ts_random(void);

#endif
