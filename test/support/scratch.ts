import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

let root: string | undefined;

/** Lasts until the test file ends. Several files may share a helper's module, so it must not keep one between calls. */
export function scratchDirectory(files: Record<string, string | Uint8Array> = {}): string {
  root ??= realpathSync(mkdtempSync(join(tmpdir(), "tsc2c-test-")));
  const directory = mkdtempSync(`${root}/`);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

/** A scratch folder of shell scripts, given their names and bodies. */
export function toolsFolder(scripts: Record<string, string>): string {
  const folder = scratchDirectory();
  for (const [name, body] of Object.entries(scripts)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  return folder;
}

export function removeScratchDirectories(): void {
  if (root !== undefined) rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  root = undefined;
}

/** Holds none of the developer's keys, proxies or settings. A value of undefined removes a variable. */
export function cleanEnvironment(extra: Record<string, string | undefined> = {}): Record<string, string> {
  const [HOME, TMPDIR] = [extra.HOME ?? scratchDirectory(), extra.TMPDIR ?? scratchDirectory()];
  const all = { PATH: process.env.PATH, HOME, TMPDIR, TZ: "UTC", ...extra };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== undefined));
}
