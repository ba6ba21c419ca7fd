import pLimit from "p-limit";

const limit = pLimit(2);
console.log(await Promise.all([1, 2, 3, 4].map((n) => limit(async () => [n, limit.activeCount, limit.pendingCount]))));
