import PQueue from "p-queue";

const queue = new PQueue({ concurrency: 1 });
for (const priority of [0, 1, 5, 3]) queue.add(async () => console.log(priority, queue.size), { priority });
await queue.onIdle();
console.log("idle");
