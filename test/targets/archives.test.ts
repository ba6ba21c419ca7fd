import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../support/index.ts";
import { releasedAgent, releasedArchitectures, releaseFolder, unpacked } from "./release.ts";

const VARIANTS = [...releasedArchitectures, "source", "universal"].sort();

test("the checksums cover every archive", async () => {
  const { stdout } = await runCommand(["shasum", "-a", "256", "-c", "SHA256SUMS"], { cwd: await releaseFolder() });
  expect([...stdout.matchAll(/-(\w+)\.tar\.gz: OK/g)].map((match) => match[1]).sort()).toEqual(VARIANTS);
});

test.each(VARIANTS)("the %s archive has the manual and the licences", async (variant) => {
  const folder = await unpacked(variant);
  expect(readdirSync(folder)).toContain("codeosx.1");
  const notices = readFileSync(join(folder, "NOTICES"), "utf8");
  expect(notices).toMatch(/Thomas Pornin.*disclaims copyright.*Sun Microsystems.*Jean-loup Gailly.*Mozilla/s);
});

test.each([...releasedArchitectures, "universal"])("the %s file is executable once unpacked", async (variant) => {
  expect(statSync(join(await unpacked(variant), "codeosx")).mode & 0o100).toBe(0o100);
});

test("the ppc file and its archive each fit a floppy", async () => {
  expect(readFileSync((await releasedAgent("ppc")).path).length).toBeLessThanOrEqual(1_400_000);
  const folder = await releaseFolder();
  const archive = readdirSync(folder).find((name) => name.endsWith("-ppc.tar.gz"));
  expect(readFileSync(join(folder, archive)).length).toBeLessThanOrEqual(1_400_000);
});
