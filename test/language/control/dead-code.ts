import cluster from "node:cluster";

export function unused() {
  return [cluster.isPrimary, new Intl.Segmenter()];
}
declare const window: { alert(text: string): void };
declare function importScripts(url: string): void;
if (typeof window !== "undefined") window.alert(`${new SharedArrayBuffer(1)}`);
if (typeof importScripts === "function") importScripts("worker.js");
if ((globalThis as any).Deno) console.log(await import("node:path"));
console.log((globalThis as any).Bun?.version, "document" in globalThis);
const { Deno } = globalThis as any;
console.log(Deno);

try {
  window.alert("hello");
} catch (error) {
  console.log(`${error}`);
}

declare let stored: number;
console.log(typeof stored);
(globalThis as any).stored = 1;
stored++;
console.log(typeof stored, (global as any).stored);
