for (const n of [0.5, 2, 100]) {
  console.log(
    Math.sin(n),
    Math.cos(n),
    Math.tan(n),
    Math.exp(n),
    Math.log(n),
    Math.log2(n),
    Math.log10(n),
    Math.sqrt(n),
  );
  console.log(
    Math.atan2(n, 3),
    Math.asin(n),
    Math.cbrt(n),
    Math.hypot(n, 4),
    Math.sinh(n),
    Math.tanh(n),
    Math.log1p(n),
    Math.expm1(n),
  );
}
