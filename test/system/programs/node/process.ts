// @ts-nocheck
import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { deprecate } from "node:util";

process.env.COUNT = 5;
const { env } = process;
for (const name of ["NOTHING"]) console.log((env[name] = undefined), [env[name], process.env.COUNT]);
const settings = { env: {} };
settings.env.count = 5;
console.log(settings, process.version === `v${process.versions.node}`, process.release.name);
console.log(Object.keys(process.memoryUsage()), process.memoryUsage().heapUsed > 0, process.memoryUsage.rss() > 0);

const storage = new AsyncLocalStorage();
const show = (place) => console.log(place, storage.getStore());
async function serve(delay) {
  process.nextTick(show, "tick");
  queueMicrotask(() => show("microtask"));
  await sleep(delay);
  show("after a timer");
  await readFile("/dev/null");
  show("after a file");
  storage.exit(show, "outside");
  await new Promise((resolve) => setImmediate(() => resolve(show("immediate"))));
  return AsyncResource.bind(show);
}
const shared = sleep(1);
const waits = ["a", "b"].map((name) => storage.run(name, () => shared.then(() => show("shared"))));
await Promise.all(waits);
const bound = await storage.run("one", serve, 1);
show("caller");
storage.run("two", bound, "bound");

process.removeAllListeners("warning").on("warning", ({ name, message, code }) => console.log(name, message, code));
process.emitWarning("careful", { code: "W1" });
const old = deprecate((value) => value + 1, "old", "DEP1");
console.log(old(1), old(2));
await sleep(1);

process.on("uncaughtException", (error, origin) => console.log("uncaught", error.message, origin));
process.once("unhandledRejection", (reason, promise) => {
  console.log("rejected", reason, promise instanceof Promise);
  queueMicrotask(() => console.log("queued by the listener"));
});
const fail = (message) => {
  throw new Error(message);
};
Promise.reject("first");
await sleep(1);
Promise.reject(new Error("second"));
await sleep(1);
setImmediate(fail, "immediate");
await new Promise((resolve) => setImmediate(resolve));
await new Promise((resolve) => {
  let count = 0;
  const interval = setInterval(() => {
    if (++count === 3) resolve(clearInterval(interval));
    else fail(`interval ${count}`);
  }, 1);
});

let rounds = 0;
process.on("beforeExit", (code) => {
  console.log("before exit", code);
  if (rounds++ === 0) setTimeout(() => (process.exitCode = 3), 1);
});
const { emit } = process;
process.emit = function (name, ...args) {
  const wasHeard = emit.call(this, name, ...args);
  if (name === "exit") console.log("after the listeners", this === process);
  return wasHeard;
};
process.on("exit", (code) => console.log("exit", code));
