// @ts-nocheck
// Each change is made once the one before it has been reported, since a poller merges changes that come together.
import { once } from "node:events";
import fs from "node:fs";
import { watch } from "node:fs/promises";
import { tmpdir } from "node:os";

const home = fs.mkdtempSync(`${tmpdir()}/watch-`);
process.chdir(home);

function reported(watcher, kind, name, change) {
  return new Promise((resolve) => {
    const hear = (type, file) => {
      if (file !== name || (kind && type !== kind)) return;
      watcher.off("change", hear);
      resolve(console.log(kind, name));
    };
    watcher.on("change", hear);
    change();
  });
}

const flat = fs.watch(".");
await reported(flat, "rename", "a", () => fs.writeFileSync("a", "1"));
await reported(flat, "change", "a", () => fs.appendFileSync("a", "2"));
await reported(flat, "rename", "b", () => fs.renameSync("a", "b"));
const single = fs.watch("b");
await reported(single, "change", "b", () => fs.appendFileSync("b", "3"));
single.close();
await reported(flat, "rename", "b", () => fs.unlinkSync("b"));
flat.close();
await once(flat, "close");

fs.mkdirSync("old/inner", { recursive: true });
const deep = fs.watch(".", { recursive: true });
await reported(deep, "rename", "old/inner/c", () => fs.writeFileSync("old/inner/c", ""));
await reported(deep, "rename", "new", () => fs.mkdirSync("new"));
await reported(deep, "rename", "new/d", () => fs.writeFileSync("new/d", ""));
await reported(deep, "", "new/d", () => fs.appendFileSync("new/d", "4"));
deep.close();

try {
  fs.watch("none");
} catch (error) {
  console.log(error.code, error.syscall);
}
const aborter = new AbortController();
setImmediate(() => fs.mkdirSync("e"));
try {
  for await (const { eventType, filename } of watch(".", { signal: aborter.signal }))
    aborter.abort(console.log(eventType, filename));
} catch (error) {
  console.log(error.name);
}

const steps = [
  () => (fs.writeFileSync("g", "12"), fs.renameSync("g", "f")),
  () => fs.unlinkSync("f"),
  () => fs.unwatchFile("f"),
];
const polled = fs.watchFile("f", { interval: 5 }, (current, previous) => {
  console.log(current.size, previous.size, current.isFile());
  steps.shift()();
});
await once(polled, "stop");
fs.watch(home, { persistent: false });
process.chdir("/");
fs.rmSync(home, { recursive: true });
