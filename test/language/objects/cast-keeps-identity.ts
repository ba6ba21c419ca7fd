const original = { n: 1 };
const hidden: unknown = original;
(hidden as { n: number }).n++;
(hidden as Record<string, unknown>).more = "m";
console.log(original, hidden === original);
