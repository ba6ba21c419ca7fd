import { setTimeout as sleep } from "node:timers/promises";

const seen: string[] = [];
await new Promise<void>((resolve) => {
  setTimeout(() => {
    setTimeout(() => seen.push("timeout"), 0);
    setImmediate(() => {
      seen.push("first immediate");
      Promise.resolve().then(() => seen.push("microtask"));
      process.nextTick((word: string) => seen.push(word), "tick");
    });
    clearImmediate(setImmediate(() => seen.push("cleared")));
    setImmediate((word) => seen.push(word), "second immediate");
    setTimeout(resolve, 5);
  }, 1);
});
console.log(seen.join());

const order: number[] = [];
const timers = Array.from({ length: 40 }, (_, i) => setTimeout(() => order.push(i), 3));
for (let i = 0; i < 40; i += 3) clearTimeout(timers[i]);
await sleep(10);
console.log(order.join());

let ticks = 0;
await new Promise<void>((resolve) => {
  const interval = setInterval(
    (step) => {
      ticks += step;
      if (ticks < 6) return;
      clearInterval(interval);
      resolve();
    },
    1,
    2,
  );
});
const before = performance.now();
console.log(await sleep(20, "value"), ticks, performance.now() - before >= 19);

const controller = new AbortController();
const removed = () => console.log("removed");
controller.signal.addEventListener("abort", removed);
controller.signal.addEventListener("abort", (event) => console.log(event.type, controller.signal.aborted));
controller.signal.removeEventListener("abort", removed);
const either = AbortSignal.any([controller.signal, new AbortController().signal]);
setTimeout(() => controller.abort(), 1);
await sleep(60_000, 0, { signal: either }).catch((error) => console.log(error.name, error.code));
console.log(either.reason.name, either.reason.message, either.reason instanceof DOMException);
const expiring = AbortSignal.timeout(1);
await sleep(20);
console.log(expiring.reason.name, AbortSignal.abort("why").reason);

const idle = setTimeout(() => console.log("never"), 60_000).unref();
console.log(idle.hasRef());
process.on("exit", (code) => console.log("exit", code));
process.exitCode = 3;
