import pMap, { pMapSkip } from "p-map";

console.log(await pMap([1, Promise.resolve(2), 3, 4], async (n) => (n === 3 ? pMapSkip : n * n), { concurrency: 2 }));
