// Widely used packages, as they are published. Each has a program in programs/ that does its ordinary job.
import { randomBytes } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, parse } from "node:path";
import { expect, test } from "vitest";
import type { BuildOptions } from "../../compiler/link/build.ts";
import { once } from "../../compiler/memoize.ts";
import { ModelServer } from "../agent/support/model-server.ts";
import { say } from "../agent/support/replies.ts";
import { canSimulate, run, runInNode, scratchDirectory } from "../support/index.ts";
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
    // Mac OS X 10.0 has no source of randomness of its own.
    const HOME = scratchDirectory({ ".tsc2c-entropy": randomBytes(64) });
    return await start([server.url], { cwd: scratchDirectory(FILES), env: { HOME } });
  } finally {
    server.close();
  }
}

/** These load TypeScript if it is installed, and in this folder they would find the compiler's own. */
const SEEK_TYPESCRIPT = ["cosmiconfig"];

/** A scratch project with a copy of the program and of its package, which find the other packages through links. */
function copiedOut(name: string, program: string): string {
  const root = scratchDirectory({ "package.json": '{ "type": "module" }', "main.js": readFileSync(program, "utf8") });
  const [from, to] = [FOLDER, root].map((folder) => join(folder, "node_modules"));
  mkdirSync(to);
  for (const each of readdirSync(from)) {
    if (each === name) cpSync(join(from, each), join(to, each), { recursive: true });
    else symlinkSync(join(from, each), join(to, each));
  }
  return join(root, "main.js");
}

export function testPackage(name: string, architectures: readonly BuildOptions["arch"][]): void {
  const program = programs.get(name) as string;
  const entry = once(() => (SEEK_TYPESCRIPT.includes(name) ? copiedOut(name, program) : program));
  const expected = once(() => inSurroundings((args, options) => runInNode(entry(), args, options)));
  const translated = once(async () => translate(entry()));
  test.each(architectures)(`${name} matches Node on %s`, async (arch) => {
    // These programs are large. The PowerPC build passes their C through the optimiser, so the host's need not.
    const built = await link(await translated(), { arch, cc: arch === "host" && canSimulate ? "tcc" : undefined });
    const result = await inSurroundings((args, options) => run(built, args, options));
    const { status, stdout } = await expected();
    expect([status, stdout === ""]).toEqual([0, false]);
    expect(result).toMatchObject({ status: 0, stderr: "", stdout });
  });
}
