// Lists files with the same contents, those that waste the most room first.
//
//   duplicates [--min-size BYTES] FOLDER...
import { createHash } from "node:crypto";
import { closeSync, lstatSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

interface File {
  path: string;
  size: number;
}

const block = new Uint8Array(65536);
/** By device and inode, so that a hard link or a folder named twice is not taken for a copy. */
const files = new Map<string, File>();

function complain(error: unknown): void {
  console.error(`duplicates: ${(error as Error).message}`);
  process.exitCode = 1;
}

function visit(path: string): void {
  try {
    const info = lstatSync(path);
    if (info.isFile()) files.set(`${info.dev} ${info.ino}`, { path, size: info.size });
    if (info.isDirectory()) for (const name of readdirSync(path)) visit(join(path, name));
  } catch (error) {
    complain(error);
  }
}

function digestOf({ path }: File): string {
  const hash = createHash("sha256");
  const fd = openSync(path, "r");
  try {
    for (let count = readSync(fd, block); count > 0; count = readSync(fd, block)) hash.update(block.subarray(0, count));
  } finally {
    closeSync(fd);
  }
  return hash.digest("hex");
}

/** The groups of two or more files that share a key. */
function alike(candidates: File[], keyOf: (file: File) => string): File[][] {
  const groups = new Map<string, File[]>();
  for (const file of candidates) {
    try {
      const key = keyOf(file);
      const group = groups.get(key) ?? [];
      group.push(file);
      groups.set(key, group);
    } catch (error) {
      complain(error);
    }
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

const { values, positionals } = parseArgs({ options: { "min-size": { type: "string" } }, allowPositionals: true });
const leastSize = Number(values["min-size"] ?? 1);
if (positionals.length === 0 || Number.isNaN(leastSize)) {
  console.error("usage: duplicates [--min-size BYTES] FOLDER...");
  process.exit(2);
}
for (const folder of positionals) visit(folder);

const large = [...files.values()].filter((file) => file.size >= leastSize);
const groups = alike(large, (file) => `${file.size}`).flatMap((group) => alike(group, digestOf));
const waste = (group: File[]): number => (group.length - 1) * group[0].size;
for (const group of groups.sort((a, b) => waste(b) - waste(a))) {
  console.log(`${waste(group)} bytes wasted:`);
  for (const { path } of group) console.log(`  ${path}`);
}
