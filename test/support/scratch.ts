import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

let ownRoot: string | undefined;

/** The folder that the test run provides, or else one of this process's own. */
export function scratchRoot(): string {
  if (process.env.TSC2C_TEST_SCRATCH) return process.env.TSC2C_TEST_SCRATCH;
  ownRoot ??= realpathSync(mkdtempSync(join(tmpdir(), "tsc2c-test-")));
  return ownRoot;
}

export function scratchDirectory(files: Record<string, string | Uint8Array> = {}): string {
  const directory = mkdtempSync(`${scratchRoot()}/`);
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
  if (ownRoot !== undefined) rmSync(ownRoot, { recursive: true, force: true, maxRetries: 3 });
  ownRoot = undefined;
}

/** Holds none of the developer's keys, proxies or settings. A value of undefined removes a variable. */
export function cleanEnvironment(extra: Record<string, string | undefined> = {}): Record<string, string> {
  const [HOME, TMPDIR] = [extra.HOME ?? scratchDirectory(), extra.TMPDIR ?? scratchDirectory()];
  const all = { PATH: process.env.PATH, HOME, TMPDIR, TZ: "UTC", ...extra };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== undefined));
}
