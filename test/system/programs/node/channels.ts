import { O_RDONLY } from "node:constants";
import { channel, hasSubscribers, subscribe, tracingChannel, unsubscribe } from "node:diagnostics_channel";
import { builtinModules, isBuiltin } from "node:module";
import { isMainThread, parentPort, threadId } from "node:worker_threads";

const listen = (message: unknown, name: string | symbol) => console.log(name, message);
console.log(hasSubscribers("a"), channel("a") === channel("a"));
subscribe("a", listen);
channel("a").publish({ count: 1 });
console.log(hasSubscribers("a"), unsubscribe("a", listen), unsubscribe("a", listen));

const tracing = tracingChannel("job");
for (const stage of ["start", "end", "asyncStart", "asyncEnd", "error"]) subscribe(`tracing:job:${stage}`, listen);
console.log(tracing.traceSync((n: number) => n + 1, {}, undefined, 1));
console.log(await tracing.tracePromise(async () => "later", {}));
await Promise.resolve(tracing.tracePromise(() => Promise.reject("failed"), {})).catch(console.log);

console.log(O_RDONLY, isMainThread, threadId, parentPort);
console.log(builtinModules.includes("fs"), isBuiltin("node:test"), isBuiltin("test"), isBuiltin("fs/promises"));
