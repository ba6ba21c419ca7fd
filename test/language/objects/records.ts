const counts: Record<string, number> = {};
for (const w of "b a b 10 2 c b".split(" ")) counts[w] = (counts[w] ?? 0) + 1;
delete counts.c;
console.log(counts, counts.b, counts.zzz, "a" in counts, Object.values(counts));
