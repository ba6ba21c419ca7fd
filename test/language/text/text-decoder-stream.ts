const decoder = new TextDecoder();
console.log(
  [...new TextEncoder().encode("\ufeffé😀\ufeff"), 0xe2].map((b) => decoder.decode(Uint8Array.of(b), { stream: true })),
  decoder.decode(),
);
