// Widely used packages, as they are published. Each has a program in programs/ that does its ordinary job.
import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { expect, test } from "vitest";
import type { BuildOptions } from "../../compiler/link/build.ts";
import { once } from "../../compiler/memoize.ts";
import { ModelServer } from "../agent/support/model-server.ts";
import { say } from "../agent/support/replies.ts";
import { run, runInNode, scratchDirectory } from "../support/index.ts";
import { link, translate } from "../support/oracle.ts";
import type { RunOptions } from "../support/run.ts";

const FOLDER = join(import.meta.dirname, "programs");

/** The programs by their packages' names, in which a file has `+` for `/`. */
export const programs = new Map(
  readdirSync(FOLDER)
    .filter((file) => /\.[jt]s$/.test(file))
    .map((file) => [parse(file).name.replace("+", "/"), join(FOLDER, file)]),
);

/** What each program finds in its working directory. */
const FILES = {
  ".env": "GREETING=hello\n",
  ".toolrc.yaml": "level: 2\n",
  "a.txt": "a\n",
  "src/index.js": "",
  "src/b.txt": "b\n",
  "src/deep/c.txt": "c\n",
};

/** A program's one argument is the address of a scripted Messages API. */
async function inSurroundings<Result>(
  start: (args: string[], options: RunOptions) => Promise<Result>,
): Promise<Result> {
  const server = (await ModelServer.start()).script(say("Hello from the server."));
  try {
    return await start([server.url], { cwd: scratchDirectory(FILES) });
  } finally {
    server.close();
  }
}

export function testPackage(name: string, architectures: readonly BuildOptions["arch"][]): void {
  const entry = programs.get(name) as string;
  const expected = once(() => inSurroundings((args, options) => runInNode(entry, args, options)));
  const translated = once(async () => translate(entry));
  test.each(architectures)(`${name} matches Node on %s`, async (arch) => {
    const program = await link(await translated(), { arch });
    const result = await inSurroundings((args, options) => run(program, args, options));
    const { status, stdout } = await expected();
    expect([status, stdout === ""]).toEqual([0, false]);
    expect(result).toMatchObject({ status: 0, stderr: "", stdout });
  });
}
