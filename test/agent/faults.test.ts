// A seeded sample of each kind of fault. `make soak` runs them all, or SOAK_RUNS of each on PowerPC.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { buildAgent, canSimulate, isSoak, run, scratchDirectory } from "../support/index.ts";
import {
  call,
  encodeEvents,
  eventsOf,
  makeIdentity,
  reply,
  say,
  setUp,
  startStream,
  think,
} from "./support/harness.ts";
import { seededRandom } from "./support/random.ts";
import { openTerminal } from "./support/terminal.ts";

const timeout = isSoak ? 7_200_000 : undefined;
const random = seededRandom(1);
const OLD = `${"old line".repeat(5)}\n`.repeat(1000);
const NEW = "new line\n".repeat(6000);
const FILE_CALLS =
  "read,write,open,close,fsync,fcntl,ftruncate,stat,lstat,fstat,access,getdirentries,readlink,mkdir,unlink,rename," +
  "fchmod,exchangedata,stat64,lstat64,fstat64,getdirentries64";

/** A kill at one of these leaves just what a kill at its neighbour does. */
const ONLY_LOOKS = /^(lseek|[lf]?stat(64)?|access|get\w+)$/;

function sample<T>(all: T[], quick: number, long = Infinity): T[] {
  return all
    .map((item) => ({ item, order: random.below(1e9) }))
    .sort((a, b) => a.order - b.order)
    .slice(0, isSoak ? long : quick)
    .map(({ item }) => item);
}

/** An agent whose every turn reads a file, replaces it, and runs a command. */
async function setUpEditing(arch) {
  const agent = await setUp(arch, { env: { CODEOSX_MAX_RETRIES: "1" } });
  const steps = [
    () => reply(think("Look."), call("read_file", { path: "f" })),
    () => reply(call("write_file", { path: "f", content: NEW }), call("write_file", { path: "g", content: NEW })),
    () => reply(call("bash", { command: "echo hi" })),
  ];
  agent.server.otherwise = ({ body }) =>
    body.messages.at(-1).content.at(-1).text === "Again"
      ? say("Back.")
      : (steps[body.messages.length >> 1]?.() ?? say("Done."));
  const reset = () => {
    rmSync(join(agent.home, ".codeosx"), { recursive: true, force: true });
    for (const name of readdirSync(agent.workspace)) rmSync(agent.path(name));
    writeFileSync(agent.path("f"), OLD);
    agent.server.requests.length = 0;
  };
  const expectNothingLost = async (plan) => {
    expect([OLD, NEW].includes(agent.read("f")), plan).toBe(true);
    expect(!existsSync(agent.path("g")) || agent.read("g") === NEW, plan).toBe(true);
    const sent = agent.server.requests.at(-1)?.body.messages;
    // Starting qemu is most of a trial's cost, so the host build carries on unless there is something to recover.
    const state = join(agent.home, ".codeosx");
    const isUnfinished = existsSync(state) && readdirSync(state).some((name) => /journal|writing/.test(name));
    const resumer = isUnfinished ? agent.program : await buildAgent();
    const options = { cwd: agent.workspace, env: agent.env, timeout: 120_000 };
    const resumed = await run(resumer, [...(sent ? ["-c"] : []), "-p", "Again"], options);
    expect(resumed, plan).toMatchObject({ stdout: "Back.\n", status: 0 });
    expect(agent.server.requests.at(-1).body.messages.slice(0, sent?.length ?? 0), plan).toEqual(sent ?? []);
    expect(
      readdirSync(agent.workspace).filter((name) => name.startsWith(".")),
      plan,
    ).toEqual([]);
    expect(await agent.query("PRAGMA integrity_check"), plan).toEqual([["ok"]]);
  };
  return { agent, reset, expectNothingLost };
}

/** Shares the trials among the cores, each of which has an agent of its own. */
async function tryEach<T>(arch, plans: T[], trial: (editing, plan: T) => Promise<void>): Promise<void> {
  const waiting = plans.values();
  const work = async () => {
    const editing = await setUpEditing(arch);
    for (const plan of waiting) {
      editing.reset();
      await trial(editing, plan);
    }
  };
  await Promise.all(Array.from({ length: Math.min(plans.length, availableParallelism()) }, work));
}

/** The lines of the simulator's trace of one run. */
async function traceOf(agent): Promise<string[]> {
  const trace = join(scratchDirectory(), "trace");
  expect((await agent.run(["-p", "Go", "--yes"], { env: { TSC2C_SIM_TRACE: trace } })).status).toBe(0);
  return readFileSync(trace, "utf8").trimEnd().split("\n");
}

/**
 * A plan to spoil each of these calls. Timing changes how often some are made, which would shift the numbers of all
 * that follow, so a single fault counts only the calls of its own name.
 */
function plansFor(trace: string[], calls: string, fault: string): string[] {
  const names = trace
    .map((line) => line.split(" ")[0])
    .filter((name) => calls === "*" || calls.split(",").includes(name));
  if (fault.startsWith("+")) return names.map((_, index) => `${calls}:${index + 1}+:${fault.slice(1)}`);
  const counts = {};
  return names
    .filter((name) => fault !== "kill" || !ONLY_LOOKS.test(name))
    .map((name) => {
      counts[name] = (counts[name] ?? 0) + 1;
      return `${name}:${counts[name]}:${fault}`;
    });
}

// An x86-64 machine simulates its own kind without qemu, and so several times as fast.
describe.skipIf(!canSimulate).each(isSoak ? ["x86_64", "ppc"] : ["ppc"])("in the simulator for %s", (arch) => {
  test.for([
    ["*", "kill", 8],
    ["write,fsync,ftruncate,mkdir,exchangedata", "+ENOSPC", 4],
    [`${FILE_CALLS},lseek`, "EIO", 4],
    ["open,socket,pipe", "EMFILE", 3],
    ["mmap", "+ENOMEM", 2],
    ["fork", "EAGAIN", 1],
    [`${FILE_CALLS},select,wait4,connect`, "EINTR", 3],
    ["fsync", "EINTR", 1],
    ["read,write", "+short", 1],
  ])("%s meets %s", { timeout }, async ([calls, fault, quick], { annotate }) => {
    const traced = await setUpEditing(arch);
    traced.reset();
    const candidates = plansFor(await traceOf(traced.agent), calls, fault);
    const plans = sample(candidates, quick, arch === "ppc" ? Number(process.env.SOAK_RUNS ?? Infinity) : Infinity);
    await annotate(`${plans.length} of ${candidates.length} calls`);
    await tryEach(arch, plans, async ({ agent, expectNothingLost }, plan) => {
      const { status, stderr, signal } = await agent.run(["-p", "Go", "--yes"], { env: { TSC2C_SIM_FAULT: plan } });
      if (fault === "EINTR" || fault === "+short")
        expect([status, stderr, agent.read("f") === NEW], plan).toEqual([0, "", true]);
      else if (fault === "+ENOMEM")
        expect([signal, stderr], plan).toEqual([undefined, expect.stringMatching(/^$|memory/)]);
      else if (fault !== "kill") {
        expect([[0, 1].includes(status), signal], `${plan} ${stderr}`).toEqual([true, undefined]);
        expect(stderr, plan).toMatch(/^($|codeosx: |Fatal error: cannot write)/);
      }
      await expectNothingLost(plan);
    });
  });

  test.each([
    ["read", "echo hi", "[exit status 0]"],
    // This is more than a pipe holds, so the log is open before the command ends.
    ["close", "seq 40000", "the whole output could not be kept: EIO"],
  ])("a command gives its result though a %s fails once it has ended", async (name, command, wanted) => {
    const start = async () => {
      const agent = await setUp(arch);
      agent.server.otherwise = ({ body }) =>
        body.messages.length > 1 ? say("Done.") : reply(call("bash", { command }));
      return agent;
    };
    const trace = await traceOf(await start());
    const ended = trace.findIndex((line) => /^wait4 .* = [1-9]/.test(line));
    const earlier = plansFor(trace.slice(0, ended), name, "EIO").length;
    const results = [];
    // Three calls on the command's pipes may come before the one that matters.
    for (const plan of plansFor(trace, name, "EIO").slice(earlier, earlier + 4)) {
      const agent = await start();
      const { stderr } = await agent.run(["-p", "Go", "--yes"], { env: { TSC2C_SIM_FAULT: plan } });
      expect(stderr, plan).toMatch(/^($|codeosx: )/);
      results.push(JSON.stringify(agent.server.requests.at(-1).body.messages.at(-1)));
    }
    expect(results.join()).toContain(wanted);
  });

  test("a read-only home is explained before anything is sent", async () => {
    const agent = await setUp(arch);
    const { stderr, status } = await agent.run(["-p", "Go"], { env: { TSC2C_SIM_FAULT: "mkdir:1+:EROFS" } });
    expect([stderr, status, agent.server.paths]).toEqual([expect.stringMatching(/\.codeosx.*EROFS.*set HOME/), 1, []]);
  });
});

test("killed at a random moment on host, it loses nothing", { timeout }, async () => {
  const { agent, reset, expectNothingLost } = await setUpEditing("host");
  for (const number of sample([...Array(1000).keys()], 6)) {
    reset();
    const { child, exited } = await agent.start(["-p", "Go", "--yes"]);
    await vi.waitUntil(() => agent.server.requests.length >= number % 4, { timeout: 30_000, interval: 1 });
    setTimeout(() => child.kill("SIGKILL"), number % 13);
    await exited;
    await expectNothingLost(`moment ${number}`);
  }
});

test("eight processes share one database", async () => {
  const agent = await setUp("host");
  agent.server.otherwise = ({ body }) =>
    body.messages.length < 9 ? reply(call("list_directory", { path: "." })) : say("Done.");
  const runs = await Promise.all(Array.from({ length: 8 }, (_, i) => agent.run(["-p", `Job ${i}`])));
  expect(runs.map(({ stdout, stderr }) => stdout + stderr)).toEqual(Array(8).fill("Done.\n"));
  expect(await agent.query("SELECT count(*) FROM messages GROUP BY session")).toEqual(Array(8).fill([10]));
});

test("damage anywhere in the database is explained, and the file is kept", async () => {
  const agent = await setUp("host");
  agent.server.otherwise = say("Yes.");
  await agent.run(["-p", "Go"]);
  const path = join(agent.home, ".codeosx/sessions.db");
  const sound = readFileSync(path, "latin1");
  for (const damaged of [
    sound.slice(0, sound.length / 2),
    sound.slice(0, 4096) + "\xff".repeat(4096) + sound.slice(8192),
    sound.replaceAll("json TEXT", "jsoo TEXT"),
    sound.replaceAll('"provider":', '"provider";'),
    sound.replaceAll('"role":', '"role";'),
  ]) {
    writeFileSync(path, damaged, "latin1");
    const { stderr, status } = await agent.run(["-c", "-p", "Again"]);
    expect([stderr, status]).toEqual([expect.stringMatching(/sessions\.db.*damaged.*Move it aside/), 1]);
    expect(readFileSync(path, "latin1") === damaged).toBe(true);
  }
});

test("a database that cannot be opened is explained before anything is sent", async () => {
  const agent = await setUp("host", { homeFiles: { ".codeosx/sessions.db/in-the-way": "" } });
  const { stderr, status } = await agent.run(["-p", "Go"]);
  expect([stderr, status, agent.server.paths]).toEqual([expect.stringMatching(/sessions\.db.*EISDIR.*Check/), 1, []]);
});

test("two processes never interleave in one session", async () => {
  const agent = await setUp("host");
  const overtake = async () => {
    await agent.run(["-c", "-p", "Second"]);
    return say("Late.");
  };
  agent.server.script(overtake, say("Quick."), say("Fine."));
  expect(await agent.run(["-p", "First"])).toMatchObject({
    stderr: expect.stringContaining("Another codeosx"),
    status: 1,
  });
  expect((await agent.run(["-c", "-p", "Third"])).stdout).toBe("Fine.\n");
});

test("a TLS stream that is cut after any event is asked for again, and nothing in it runs twice", async () => {
  const identity = makeIdentity();
  const agent = await setUp("host", { tls: identity, env: { SSL_CERT_FILE: identity.rootFile } });
  const scripted = () => reply(think("Hm."), "So.", call("bash", { command: "echo ran >>log" }));
  const count = eventsOf(scripted(), { messages: [] }).length;
  const runs = Array.from({ length: count }, (_, cut) => agent.run(["-p", `${cut}`, "--yes"]));
  const cuts = new Set();
  agent.server.otherwise = ({ body, response }) => {
    const cut = Number(body.messages[0].content[0].text);
    if (body.messages.length > 1) return say("Done.");
    if (cuts.has(cut)) return scripted();
    cuts.add(cut);
    const events = eventsOf(scripted(), body);
    startStream(response, events.slice(0, cut)).write(encodeEvents([events[cut]]).slice(0, -5), () =>
      response.destroy(),
    );
  };
  expect((await Promise.all(runs)).map(({ stdout }) => stdout)).toEqual(Array(count).fill("Done.\n"));
  expect(agent.read("log")).toBe("ran\n".repeat(count));
});

test.skipIf(process.platform !== "linux")("out of memory, it says so and leaves the terminal as it was", async () => {
  const agent = await setUp("host", { env: { CODEOSX_CODE_MEMORY_MB: "500" } });
  agent.server.script(reply(call("code_mode", { code: "'x'.repeat(2e8)" })), say("Back."));
  const wrap = (command) => ["sh", "-c", 'ulimit -v 100000; exec "$@"', "sh", ...command];
  const terminal = await openTerminal(agent, { args: ["--yes"], wrap });
  expect(terminal.emulator.modes.bracketedPasteMode).toBe(true);
  await terminal.press("Go\r");
  await terminal.see(/^Fatal error: out of memory$/m);
  expect(await terminal.exited()).toEqual({ status: 134, isRestored: true });
  expect(terminal.emulator.modes.bracketedPasteMode).toBe(false);
  expect((await agent.run(["-c", "-p", "Again"])).stdout).toBe("Back.\n");
});
