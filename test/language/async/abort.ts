const controller = new AbortController();
const waiting = new Promise((_, reject) =>
  controller.signal.addEventListener("abort", () => reject(controller.signal.reason)),
);
controller.abort();
controller.abort("again");
console.log(controller.signal.aborted, await waiting.catch((e) => e.name));
try {
  AbortSignal.abort("why").throwIfAborted();
} catch (e) {
  console.log(e);
}
