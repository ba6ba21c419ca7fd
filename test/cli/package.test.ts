// The package, installed outside the checkout.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { canSimulate, isSoak, packageRoot, run, runCommand, scratchDirectory, tsc2c } from "../support/index.ts";

const FILES = {
  "package.json": '{ "dependencies": { "minimist": "1.2.8" } }',
  "hello.ts":
    'import minimist from "minimist"; console.log(minimist(["--to", "all"]).to, Math.sin(process.argv.length));',
};

async function packed(): Promise<string> {
  const folder = scratchDirectory();
  await execa("npm", ["pack", "--ignore-scripts", "--pack-destination", folder], { cwd: packageRoot });
  return join(folder, readdirSync(folder)[0]);
}

/** A repository of the working tree, so that uncommitted changes are tested too. */
async function committed(): Promise<string> {
  const folder = scratchDirectory();
  const git = [
    "--git-dir",
    folder,
    "--work-tree",
    packageRoot,
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@invalid",
  ];
  await execa("git", ["init", "--bare", folder]);
  await execa("git", [...git, "add", "--all"], { cwd: packageRoot });
  await execa("git", [...git, "commit", "--no-gpg-sign", "--no-verify", "-m", "Snapshot"], { cwd: packageRoot });
  return `git+file://${folder}`;
}

const SOURCES = [
  ["npm pack", packed],
  ["a git URL", committed],
];

test.runIf(isSoak).each(SOURCES)(
  "installed from %s, it builds a program that uses a package as the checkout does",
  async (_, source) => {
    const cwd = scratchDirectory(FILES);
    // npm needs the developer's own settings to reach the registry.
    await execa("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", await source()], { cwd });
    const vendor = readdirSync(join(cwd, "node_modules/tsc2c/vendor"), { recursive: true });
    expect(vendor).toEqual(expect.arrayContaining(["sqlite/source/sqlite3.c", "bearssl/source/inc/bearssl.h"]));

    const build = ["build", "hello.ts", "--arch", "ppc"];
    expect(await runCommand([join(cwd, "node_modules/.bin/tsc2c"), ...build], { cwd })).toMatchObject({ status: 0 });
    const elsewhere = scratchDirectory(FILES);
    cpSync(join(cwd, "node_modules/minimist"), join(elsewhere, "node_modules/minimist"), { recursive: true });
    await tsc2c(build, { cwd: elsewhere });
    const path = join(cwd, "dist/ppc/hello");
    expect(readFileSync(path).equals(readFileSync(join(elsewhere, "dist/ppc/hello")))).toBe(true);
    if (canSimulate) expect((await run({ path, arch: "ppc" })).stdout).toBe(`all ${Math.sin(2)}\n`);
  },
);
