import Emitter, { addAbortListener, EventEmitter, errorMonitor, getEventListeners, on, once } from "node:events";

class Door extends EventEmitter {
  state = "shut";
  open(by: string) {
    this.state = "open";
    return this.emit("open", by, 2);
  }
}

const door = new Door();
const greet = (name: string, times: number) => console.log(`${name} `.repeat(times));
console.log(door.open("nobody"));
door.on("open", greet).once("open", () => console.log("once"));
door.prependListener("open", () => door.off("open", greet));
console.log(door.listenerCount("open"), door.eventNames());
console.log(door.open("a"), door.open("b"), door.listenerCount("open"));
door.removeAllListeners("open");
console.log(door.eventNames());
try {
  door.emit("error", new RangeError("unheard"));
} catch (error) {
  console.log((error as Error).message);
}
const plain = new Emitter();
setImmediate(() => plain.emit("done", 1, "two"));
console.log(await once(plain, "done"), plain instanceof EventEmitter);

const watched = new EventEmitter();
watched.on("removeListener", (name, listener) => console.log("removed", name, listener === greet));
watched.on("newListener", (name) => console.log("adding", name, watched.listenerCount(name)));
watched
  .on("a", greet)
  .on("a", () => {})
  .once("b", () => {})
  .emit("b");
watched.removeAllListeners();

for (const name of ["constructor", "toString", "__proto__", Symbol("own")]) {
  const named = new EventEmitter();
  console.log(named.emit(name), named.on(name, () => {}).emit(name), named.eventNames());
}

const monitored = new EventEmitter({ captureRejections: true });
monitored.on(errorMonitor, (error) => console.log("seen", error.message));
monitored.on("work", () => Promise.reject(new Error("rejected"))).emit("work");
console.log((await once(monitored, "error"))[0].message);

const ticker = new EventEmitter();
setImmediate(() => [ticker.emit("tick", 1), ticker.emit("tick", 2, 3), ticker.emit("stop")]);
for await (const values of on(ticker, "tick", { close: ["stop"] })) console.log(values);
console.log(ticker.eventNames(), ticker.once("a", greet).listeners("a")[0] === greet, ticker.getMaxListeners());

const aborter = new AbortController();
addAbortListener(aborter.signal, () => console.log("heard"));
const aborted = once(aborter.signal, "abort");
console.log(getEventListeners(aborter.signal, "abort").length);
aborter.abort();
console.log((await aborted)[0].type);
