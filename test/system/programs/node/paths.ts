// Calls that the early kernels answer in ways of their own. Node answers them alike on Linux and on a Mac.
import { spawnSync } from "node:child_process";
import fs from "node:fs";

function attempt(name: string, work: () => unknown): void {
  try {
    console.log(name, work());
  } catch (error: any) {
    console.log(name, error.code);
  }
}

fs.writeFileSync("file", "x");
for (const folder of ["full/inner", "empty", "spare"]) fs.mkdirSync(folder, { recursive: true });

attempt("mkdir", () => fs.mkdirSync("new/"));
attempt("mkdir again", () => fs.mkdirSync("new//"));
attempt("mkdir -p", () => typeof fs.mkdirSync("a/b/c/", { recursive: true }));
attempt("mkdir -p again", () => fs.mkdirSync("a/b/c/", { recursive: true }));
attempt("mkdir without a parent", () => fs.mkdirSync("absent/d/"));
attempt("rename", () => fs.renameSync("new/", "renamed/"));
attempt("rename over an empty folder", () => fs.renameSync("renamed", "empty/"));
attempt("rename over a full folder", () => fs.renameSync("empty", "full"));
attempt("rename into itself", () => fs.renameSync("full", "full/inner"));
attempt("rename a file over a folder", () => fs.renameSync("file", "empty"));
attempt("link", () => fs.linkSync("file", "empty/"));
attempt("symlink", () => fs.symlinkSync("file", "empty/"));
attempt("cp", () => fs.cpSync("a/", "copy/", { recursive: true }));
attempt("rmdir", () => fs.rmdirSync("spare/"));
attempt("rmdir of a full folder", () => fs.rmdirSync("full/"));
attempt("rm", () => fs.rmSync("a/", { recursive: true }));
console.log(fs.readdirSync(".", { recursive: true }).sort());

for (const path of ["file/x", "file/x/y"]) {
  attempt("stat", () => fs.statSync(path));
  attempt("lstat", () => fs.lstatSync(path));
  attempt("access", () => fs.accessSync(path));
  attempt("read", () => fs.readFileSync(path));
  attempt("write", () => fs.writeFileSync(path, ""));
  attempt("list", () => fs.readdirSync(path));
  attempt("mkdir", () => fs.mkdirSync(path));
  attempt("mkdir -p", () => fs.mkdirSync(path, { recursive: true }));
  attempt("rmdir", () => fs.rmdirSync(path));
  attempt("unlink", () => fs.unlinkSync(path));
  attempt("rename from", () => fs.renameSync(path, "other"));
  attempt("rename to", () => fs.renameSync("empty", path));
  attempt("link", () => fs.linkSync(path, "other"));
  attempt("symlink", () => fs.symlinkSync("file", path));
  attempt("readlink", () => fs.readlinkSync(path));
  attempt("realpath", () => fs.realpathSync(path));
  attempt("chmod", () => fs.chmodSync(path, 0o600));
  attempt("utimes", () => fs.utimesSync(path, 1, 1));
  attempt("chdir", () => process.chdir(path));
  attempt("run", () => (spawnSync(path).error as any).code);
  attempt("run in", () => (spawnSync("true", { cwd: path }).error as any).code);
}
attempt("a file as a folder", () => fs.statSync("file/"));

attempt("read a folder", () => fs.readFileSync("full"));
attempt("read an open folder", () => fs.readSync(fs.openSync("full", "r"), Buffer.alloc(600)));
attempt("write a folder", () => fs.writeFileSync("full", ""));
attempt("look for a name that HFS+ refuses", () => fs.statSync("caf\udc8e"));

fs.mkdirSync("many");
const names = Array.from({ length: 1000 }, (_, i) => `${i}-${"n".repeat(i % 40)}`).sort();
for (const name of names) fs.symlinkSync("../file", `many/${name}`);
const entries = fs.readdirSync("many", { withFileTypes: true });
console.log(
  entries.length,
  entries.every((entry, i) => entry.name === names[i] && entry.isSymbolicLink()),
);
