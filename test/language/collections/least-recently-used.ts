const cache = new Map<number, string>();
for (let i = 0; i < 200; i++) {
  const k = (i * i) % 17;
  cache.delete(k);
  cache.set(k, `v${i}`);
  if (cache.size > 4) cache.delete(cache.keys().next().value as number);
}
console.log(cache);
