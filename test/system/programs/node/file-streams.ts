// @ts-nocheck
// File streams, the callback forms of node:fs, and handles.
import fs from "node:fs";
import fsp from "node:fs/promises";
import { tmpdir } from "node:os";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { finished, pipeline } from "node:stream/promises";
import { promisify } from "node:util";

const home = fs.realpathSync.native(fs.mkdtempSync(`${tmpdir()}/streams-`));
process.chdir(home);

async function show(label, work) {
  try {
    console.log(label, await work());
  } catch (error) {
    console.log(label, "fails:", error.code);
  }
}
function eventsOf(stream) {
  const seen = [];
  for (const name of ["open", "ready", "end", "finish"]) stream.on(name, () => seen.push(name));
  stream.on("error", (error) => seen.push(error.code));
  return new Promise((resolve) => stream.on("close", () => resolve(seen.join())));
}

await show("write", async () => {
  const stream = fs.createWriteStream("a", { highWaterMark: 4 });
  const room = [stream.pending, stream.write("01"), stream.write("3233", "hex"), stream.write(Buffer.from("456789"))];
  return [room, await eventsOf(stream.end()), stream.bytesWritten, stream.path, stream instanceof fs.WriteStream];
});
await show("overwrite", () => finished(fs.createWriteStream("a", { flags: "r+", start: 8 }).end("xyz")));
await show("range", () => fs.createReadStream("a", { start: 2, end: 8, highWaterMark: 3, encoding: "utf8" }).toArray());
await show("end alone", () => text(fs.createReadStream("a", { end: 1 })));
await show("read", () => eventsOf(fs.createReadStream("a").resume()));
await show("missing", () => eventsOf(fs.createReadStream("none")));
await show("folder", () => eventsOf(fs.createReadStream(".").resume()));
await show("no folder", () => eventsOf(fs.createWriteStream("none/a").end("x")));
await show("backwards", () => fs.createReadStream("a", { start: 3, end: 2 }));
await show("abort", () => text(fs.createReadStream("a", { signal: AbortSignal.abort() })));
await show("descriptor", async () => {
  const fd = fs.openSync("a");
  const chunks = [];
  await finished(fs.createReadStream(null, { fd, autoClose: false }).on("data", (chunk) => chunks.push(chunk)));
  return [chunks, fs.fstatSync(fd).size, fs.closeSync(fd)];
});
await show("large", async () => {
  await pipeline(
    Readable.from(Array.from({ length: 3000 }, (_, i) => `${i} ${"é".repeat(50)}\n`)),
    fs.createWriteStream("b"),
  );
  await pipeline(fs.createReadStream("b"), fs.createWriteStream("c"));
  return [fs.statSync("c").size, fs.readFileSync("b").equals(fs.readFileSync("c"))];
});

function Patient(path) {
  fs.ReadStream.apply(this, [path]);
}
Patient.prototype = Object.create(fs.ReadStream.prototype);
Patient.prototype.open = function () {
  fs.open(this.path, this.flags, this.mode, (error, fd) =>
    error ? this.destroy(error) : this.emit("open", (this.fd = fd)),
  );
};
await show("old subclass", () => text(new Patient("a")));

const told = (label, start) =>
  show(label, () => new Promise((resolve) => start((first, ...rest) => resolve(first?.code ?? [first, ...rest]))));
await told("writeFile", (done) => fs.writeFile("d", "one", done));
await told("appendFile", (done) => fs.appendFile("d", "IHR3bw==", "base64", done));
await told("readFile", (done) => fs.readFile("d", done));
await told("readFile text", (done) => fs.readFile(Buffer.from("d"), { encoding: "utf8" }, done));
await told("readFile missing", (done) => fs.readFile("none", "utf8", done));
await told("mkdir", (done) => fs.mkdir("e/f", { recursive: true }, (error) => done(error)));
await told("mkdir again", (done) => fs.mkdir("e", done));
await told("copyFile", (done) => fs.copyFile("d", "e/f/g", done));
await told("symlink", (done) => fs.symlink("f/g", "e/link", done));
await told("readlink", (done) => fs.readlink("e/link", done));
await told("realpath", (done) => fs.realpath("e/link", (error, path) => done(error, path.slice(home.length))));
await told("native", (done) => fs.realpath.native("e/link", (error, path) => done(error, path.slice(home.length))));
await told("lstat", (done) => fs.lstat("e/link", (error, stats) => done(error, stats.isSymbolicLink())));
await told("utimes", (done) => fs.utimes("e/f/g", "1000", new Date(2e6), done));
await told("lutimes", (done) => fs.lutimes("d", 1000, 3000, done));
await told("chmod", (done) => fs.chmod("e/f", "750", done));
await told("cp", (done) =>
  fs.cp("e", "h", { recursive: true, dereference: true, preserveTimestamps: true }, (error) => done(error ?? null)),
);
await told("stat", (done) => fs.stat("h/link", (error, stats) => done(error, stats.mtimeMs, fs.statSync("h/f").mode)));
await show("filter", () =>
  fsp.cp("e", "i", { recursive: true, verbatimSymlinks: true, filter: async (from) => from !== "e/f" }),
);
await told("readdir", (done) => fs.readdir("i", null, (error, names) => done(error, names, fs.readlinkSync("i/link"))));
await show("onto a folder", () => fsp.cp("d", "e"));
await told("rename", (done) => fs.rename("none", "j", done));
await told("truncate", (done) => fs.truncate("c", 3, done));
await told("access", (done) => fs.access("c", fs.constants.R_OK, done));
await told("exists", (done) => fs.exists("c", done));
await told("rm", (done) => fs.rm("i", { recursive: true }, (error) => done(error ?? null)));
await told("unlink", (done) => fs.unlink("i", done));
await show("no callback", () => fs.unlink("i"));
console.log(fs.existsSync(undefined), await promisify(fs.exists)("i"));

const fd = await promisify(fs.open)("k", "w+");
await told("write", (done) => fs.write(fd, "hello", done));
await told("write part", (done) => fs.write(fd, Buffer.from("-WORLD-"), 1, 5, null, done));
await told("writev", (done) => fs.writev(fd, [Buffer.from("J"), Buffer.from("E")], 0, done));
await told("read", (done) => fs.read(fd, Buffer.alloc(4), 1, 3, 4, done));
await told("read options", (done) => fs.read(fd, { buffer: Buffer.alloc(2), position: 0 }, done));
await told("readv", (done) => fs.readv(fd, [Buffer.alloc(2), Buffer.alloc(3)], 6, done));
await show("promisified", () => promisify(fs.read)(fd, Buffer.alloc(2), 0, 2, 0));
await told("close", (done) => fs.close(fd, done));

await show("pieces", async () => {
  await fsp.writeFile("l", Readable.from(["x\n", Buffer.from("y\n")]));
  await fsp.appendFile("l", ["z"]);
  const handle = await fsp.open("l");
  const lines = [];
  for await (const line of handle.readLines()) lines.push(line);
  return lines;
});
await show("handle", async () => {
  const handle = await fsp.open("m", "w+");
  await fsp.writeFile(handle, "abc");
  await handle.chmod(0o600);
  const { bytesRead } = await handle.read({ position: 1 });
  const copy = handle.createReadStream({ start: 0 });
  return [bytesRead, (await handle.stat()).mode, await text(copy), handle.fd];
});
await show("aborted", () => fsp.readFile("m", { signal: AbortSignal.abort() }));
await show("opendir", async () => {
  const names = [];
  for await (const entry of await fsp.opendir("e", { recursive: true }))
    names.push(`${entry.parentPath}:${entry.name}`);
  return names.sort();
});
process.chdir("/");
fs.rmSync(home, { recursive: true });
