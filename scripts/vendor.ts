// Unpacks the pinned third-party source into vendor/, and writes the table of root certificates beside it.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { writeAtomically } from "../bin/cache.js";
import { hashOfFolder } from "../compiler/link/files.ts";
import { packageRoot } from "../compiler/package-root.ts";
import { type Pin, pins } from "../vendor/pins.ts";
import { downloadDebianSource } from "./debian-source.ts";
import { rootsSource } from "./roots.ts";

type Origin = Pin["origins"][number];

async function download(origin: Origin, folder: string): Promise<string> {
  if ("debian" in origin) return downloadDebianSource(origin.debian, folder);
  if ("npm" in origin) {
    // This may run inside `npm pack --dry-run` or the like, whose settings arrive in the environment.
    await execa("npm", ["pack", origin.npm, "--no-dry-run", "--pack-destination", folder], { cwd: folder });
    return join(folder, readdirSync(folder)[0]);
  }
  const response = await fetch(origin.url);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  writeFileSync(join(folder, "archive"), new Uint8Array(await response.arrayBuffer()));
  return join(folder, "archive");
}

async function unpack(pin: Pin, origin: Origin, destination: string): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "tsc2c-vendor-"));
  try {
    const [downloads, tree, kept] = ["downloads", "tree", "kept"].map((name) => join(scratch, name));
    for (const folder of [downloads, tree]) mkdirSync(folder);
    await execa("tar", ["-xf", await download(origin, downloads), "-C", tree, "--strip-components=1"]);
    for (const [from, to] of Object.entries(pin.keep)) cpSync(join(tree, from), join(kept, to), { recursive: true });
    for (const [name, patch] of Object.entries(pin.patches ?? {})) {
      writeFileSync(join(kept, name), patch(readFileSync(join(kept, name), "latin1")), "latin1");
    }
    const found = hashOfFolder(kept);
    if (found !== pin.sha256) throw new Error(`its checksum is ${found}, not the pinned ${pin.sha256}`);
    rmSync(destination, { recursive: true, force: true });
    cpSync(kept, destination, { recursive: true });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function provide(pin: Pin): Promise<void> {
  const destination = join(packageRoot, "vendor", pin.name, "source");
  if (hashOfFolder(destination) === pin.sha256) return;
  console.error(`Unpacking ${pin.title} into vendor/${pin.name}/source`);
  const failures: string[] = [];
  for (const origin of pin.origins) {
    try {
      return await unpack(pin, origin, destination);
    } catch (error) {
      failures.push(`  ${Object.entries(origin)[0].join(" ")}: ${(error as Error).message}`);
    }
  }
  console.error(`Could not get ${pin.title}:\n${failures.join("\n")}`);
  process.exitCode = 1;
}

for (const pin of pins) await provide(pin);

const rootsFile = join(packageRoot, "vendor/roots/source/roots.c");
const roots = rootsSource();
if (!existsSync(rootsFile) || readFileSync(rootsFile, "utf8") !== roots) writeAtomically(rootsFile, roots);
