import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { ServerOptions } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { once as memoized } from "../../../compiler/memoize.ts";
import type { Architecture } from "../../../targets/target.ts";
import {
  buildAgent,
  cleanEnvironment,
  commandFor,
  type Program,
  type RunOptions,
  run,
  runCommand,
  scratchDirectory,
} from "../../support/index.ts";
import { releasedAgent } from "../../targets/release.ts";
import { ModelServer, TEST_KEY } from "./model-server.ts";
import { reply, say } from "./replies.ts";
import type { Json } from "./request-rules.ts";

export { makeIdentity } from "./certificates.ts";
export { failWith, startStream, TEST_KEY } from "./model-server.ts";
export { call, encodeEvents, eventsOf, reply, say, think } from "./replies.ts";

/** The interpreter itself: a version manager's wrapper takes several times as long to start. */
const python = memoized(() => execFileSync("python3", ["-c", "import sys; print(sys.executable)"]).toString().trim());

export interface SetUpOptions {
  /** The files of the workspace, and of the home folder. */
  files?: Record<string, string | Uint8Array>;
  homeFiles?: Record<string, string | Uint8Array>;
  env?: Record<string, string | undefined>;
  tls?: ServerOptions;
  /** An executable to use instead of building one. */
  program?: Program;
  /** The simulated release. */
  os?: string;
}

/** The Mac that a PowerPC build runs on, where a test names none. releases.soak.ts varies it. */
export const defaultMac = { os: "10.0", hasNfsHome: false };

export type Agent = Awaited<ReturnType<typeof setUp>>;

/**
 * A built codeosx with a scratch workspace, a scratch home and a scripted server. The test fails if the server has
 * refused a request by its end.
 */
export async function setUp(arch: Architecture, options: SetUpOptions = {}) {
  const { files, homeFiles, env: extraEnv, tls } = options;
  // The file that ships serves for PowerPC, which is slow to link a second time.
  const built = options.program ?? (await (arch === "ppc" ? releasedAgent(arch) : buildAgent({ arch })));
  const program = { ...built, os: options.os ?? built.os ?? (arch === "ppc" ? defaultMac.os : undefined) };
  const server = await ModelServer.start(tls);
  const workspace = scratchDirectory(files);
  const home = scratchDirectory(homeFiles);
  const env = {
    HOME: home,
    TMPDIR: scratchDirectory(),
    ANTHROPIC_API_KEY: TEST_KEY,
    ANTHROPIC_BASE_URL: server.url,
    ...(defaultMac.hasNfsHome && { TSC2C_SIM_NFS: home }),
    ...extraEnv,
  };
  onTestFinished(() => {
    server.close();
    expect(server.refusals).toEqual([]);
  });

  const runAgent = (args: string[], options: RunOptions & { os?: string } = {}) =>
    run(program, args, { cwd: workspace, timeout: 120_000, ...options, env: { ...env, ...options.env } });

  return {
    program,
    server,
    workspace,
    home,
    env,
    run: runAgent,
    path: (name: string) => join(workspace, name),
    read: (name: string, encoding: BufferEncoding = "utf8") => readFileSync(join(workspace, name), encoding),

    /** Has the model make these calls in one reply, and gives their results. */
    async use(calls: Json[], args: string[] = [], options: RunOptions = {}) {
      server.script(reply(...calls), say("Done."));
      expect(await runAgent(["-p", "Go", ...args], options)).toMatchObject({ stdout: "Done.\n", status: 0 });
      return server.results();
    },

    /** Starts codeosx without waiting for it, so that it can be signalled. */
    async start(args: string[]) {
      const [file, ...rest] = await commandFor(program);
      const child = spawn(file, [...rest, ...args], { cwd: workspace, env: cleanEnvironment(env), stdio: "ignore" });
      onTestFinished(() => void child.kill("SIGKILL"));
      return { child, exited: once(child, "exit") };
    },

    /** Reads the sessions database with Python's own SQLite. */
    async query(sql: string): Promise<Json[][]> {
      const script =
        "import json, sqlite3, sys; print(json.dumps(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchall()))";
      const { stdout, stderr } = await runCommand([python(), "-ISc", script, join(home, ".codeosx/sessions.db"), sql], {
        cwd: home,
        env: { HOME: home, TMPDIR: env.TMPDIR },
      });
      expect(stderr).toBe("");
      return JSON.parse(stdout);
    },
  };
}
