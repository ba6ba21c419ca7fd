const table = Uint32Array.from({ length: 256 }, (_, n) => {
  for (let k = 0; k < 8; k++) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
  return n;
});
console.log(
  (~new TextEncoder().encode("123456789").reduce((c, b) => table[(c ^ b) & 255] ^ (c >>> 8), -1) >>> 0).toString(16),
);
