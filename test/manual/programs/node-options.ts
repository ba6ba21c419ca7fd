// With an argument, it makes calls that Node takes and the manual says are refused.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createReadStream, createWriteStream } from "node:fs";
import { parseArgs, promisify } from "node:util";

async function show(work: () => unknown): Promise<void> {
  try {
    console.log(await work());
  } catch (error: any) {
    console.log(error.code ?? error.message);
  }
}

if (process.argv.length > 2) {
  await show(() => spawnSync("true", { uid: 1 }));
  await show(() => spawnSync("true", { gid: 1 }));
  await show(() => spawnSync("true", { argv0: "other" }));
  await show(() => createReadStream("file", { fs: { read() {} } }));
} else {
  const emitter = new EventEmitter();
  const hash = createHash("sha-256");
  await show(() => parseArgs({ args: ["--a", "--__proto__"], strict: false }));
  await show(() => promisify(setTimeout)(1, "late"));
  await show(() => promisify(setImmediate)("soon"));
  await show(() => once(emitter, "never", { signal: AbortSignal.abort() }));
  // The signal's own timer would not keep the program running.
  setTimeout(() => {}, 20);
  await show(() => once(emitter, "never", { signal: AbortSignal.timeout(1) }));
  await show(() => emitter.eventNames());
  await show(() => hash.digest("hex"));
  await show(() => hash.update("more"));
  await show(() => Buffer.from(JSON.parse(JSON.stringify(Buffer.from("hi")))));
  await show(() => [Buffer.from([1]), Buffer.from(Uint8Array.of(2))]);
  await show(async () => typeof (await once(createWriteStream("file"), "open"))[0]);
}
