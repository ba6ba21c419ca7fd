let seed = 123456789;
for (let i = 0; i < 8; i++) {
  seed = (seed * 1103515245 + 12345) % 2147483648;
  console.log(seed, (seed * seed) | 0, Math.imul(seed, seed));
}
