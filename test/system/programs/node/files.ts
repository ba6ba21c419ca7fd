import { once } from "node:events";
import fs from "node:fs";
import * as promises from "node:fs/promises";
import { join, relative } from "node:path";

function attempt(work: () => unknown) {
  try {
    console.log(work());
  } catch (thrown) {
    const error = thrown as NodeJS.ErrnoException;
    console.log(error.code, error.code?.startsWith("ERR_") ? "" : error.message);
  }
}

fs.mkdirSync("a/b/c", { recursive: true });
fs.writeFileSync("a/one.txt", "\ufeffhéllo\r\n");
fs.appendFileSync("a/one.txt", Buffer.from([0xff, 0x41]));
fs.writeFileSync("a/b/secret", "c2VjcmV0", { encoding: "base64", mode: 0o600 });
fs.symlinkSync("../one.txt", "a/b/link");
fs.symlinkSync("a/b/c", "deep");
fs.symlinkSync("loop", "loop");
console.log(fs.readFileSync("a/b/link"), JSON.stringify(fs.readFileSync("a/one.txt", "utf8")));
console.log(fs.readFileSync("a/b/secret", { encoding: "latin1" }), fs.statSync("a/b/secret").mode.toString(8));
console.log(
  fs
    .readdirSync("a/b", { withFileTypes: true })
    .map((e) => [e.name, e.isFile(), e.isDirectory(), e.isSymbolicLink()].join()),
);
console.log(fs.readdirSync("a"), fs.readdirSync("a", { recursive: true, encoding: "utf8" }).sort());
console.log(
  relative(".", fs.realpathSync("a/b/link")),
  relative(".", fs.realpathSync("deep")),
  fs.readlinkSync("deep"),
);
console.log(fs.lstatSync("deep").isSymbolicLink(), fs.statSync("deep").isDirectory(), fs.existsSync("loop"));
console.log(fs.statSync("missing", { throwIfNoEntry: false }), fs.statSync("a/one.txt").size);

attempt(() => fs.readFileSync("missing"));
attempt(() => fs.readFileSync("a"));
attempt(() => fs.readdirSync("a/one.txt"));
const opened = fs.opendirSync("a");
const listed: string[] = [];
for (let entry = opened.readSync(); entry; entry = opened.readSync()) listed.push(`${entry.name} ${entry.isFile()}`);
opened.closeSync();
console.log(opened.path, listed.sort());
attempt(() => opened.readSync());
attempt(() => fs.mkdirSync("a"));
attempt(() => fs.mkdirSync("a/one.txt/x", { recursive: true }));
attempt(() => fs.rmdirSync("a"));
attempt(() => fs.rmSync("a"));
attempt(() => fs.renameSync("missing", "other"));
attempt(() => fs.writeFileSync("a/one.txt", "", { flag: "wx" }));
attempt(() => fs.statSync("loop"));
fs.utimesSync("a/one.txt", 1, 1_000_000_000);
const exact = fs.statSync("a/one.txt", { bigint: true });
console.log(exact.size, exact.mtimeMs, exact.mtimeNs, exact.mtime, exact.isFile());
console.log(Number(exact.ino) === fs.statSync("a/one.txt").ino);
attempt(() => fs.accessSync("missing", fs.constants.R_OK));

const fd = fs.openSync("data", "w+");
fs.writeSync(fd, "0123456789");
fs.writeSync(fd, Buffer.from("abc"), 1, 2, 3);
fs.writeSync(fd, "!");
const piece = Buffer.alloc(6);
console.log(fs.readSync(fd, piece, 1, 4, 2), piece, fs.readSync(fd, piece));
attempt(() => fs.readSync(fd, piece, 4, 4, 0));
fs.ftruncateSync(fd, 8);
fs.fsyncSync(fd);
console.log(fs.fstatSync(fd).size);
fs.closeSync(fd);
fs.utimesSync("data", 1000000000, new Date(985456800000));
console.log(fs.statSync("data").mtime.toISOString(), fs.statSync("data").atimeMs);
fs.chmodSync("data", 0o751);
fs.copyFileSync("data", "copy");
fs.copyFileSync("copy", "copy");
fs.linkSync("copy", "twin");
console.log(fs.readFileSync("twin", "utf8"), fs.statSync("twin").mode.toString(8), fs.statSync("twin").nlink);
fs.cpSync("a", "mirror", { recursive: true });
console.log(fs.readdirSync("mirror/b"));
fs.rmSync("deep", { recursive: true });
console.log(fs.existsSync("a/b/c"));
fs.rmSync("a", { recursive: true });
fs.rmSync("a", { force: true });

const folder = await promises.mkdtemp("work-");
await promises.writeFile(join(folder, "big"), "x".repeat(300_000));
await promises.rename(join(folder, "big"), join(folder, "large"));
console.log(
  folder.length,
  await promises.readdir(folder),
  (await promises.readFile(join(folder, "large"), "utf8")).length,
);
await promises.stat("missing").catch((error) => console.log(error.code, error.path, error.syscall));
const handle = await promises.open("data");
console.log((await handle.read(piece, 0, 3, 1)).bytesRead, piece, (await handle.stat()).isFile());
await handle.close();

await once(fs.createReadStream(join(folder, "large")).pipe(fs.createWriteStream("piped")), "close");
let size = 0;
for await (const chunk of fs.createReadStream("piped", "utf8")) size += chunk.length;
console.log(size, (await once(fs.createReadStream("missing"), "error"))[0].code);
await promises.rm(folder, { recursive: true });
console.log(fs.readdirSync("."));

fs.writeFileSync("words", Uint16Array.of(0x6261, 0x6463, 0x6665));
const words = new Uint16Array(3);
console.log(fs.readSync(fs.openSync("words", "r"), words), words);
for await (const chunk of fs.createReadStream("words", { highWaterMark: 4 })) console.log(`${chunk}`);
const narrow = fs.createWriteStream("narrow", { highWaterMark: 3 });
console.log(narrow.write("ab"), narrow.write("c"));
narrow.end();
