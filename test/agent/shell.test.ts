import { spawnSync } from "node:child_process";
import { describe, expect, test, vi } from "vitest";
import { steppedClock } from "../support/clock.ts";
import { canSimulate, runCommand, testArchitectures } from "../support/index.ts";
import { bash } from "./support/calls.ts";
import { call, reply, setUp } from "./support/harness.ts";

const isRunning = (pid) =>
  /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid.trim()], { encoding: "utf8" }).stdout);

describe.each(testArchitectures)("on %s", (arch) => {
  test("gives both streams and the status, and keeps the working directory", async () => {
    const agent = await setUp(arch, { files: { "sub dir/f": "" } });
    const results = await agent.use(
      [
        bash("echo out; echo err >&2; exit 3"),
        bash("cd 'sub dir'; exec 3>own; echo $# >&3"),
        bash("cat own; pwd # comment"),
        bash("if then"),
        bash("cd .. && rm -r 'sub dir' && mkdir gone && cd gone && rmdir ../gone"),
        bash("pwd"),
        bash("read x </dev/tty || cat; echo $GIT_EDITOR $PAGER"),
        bash("printf '\\033[31mred\\033[0m \\355\\240\\275'"),
      ],
      ["--yes"],
    );
    expect(results[0]).toEqual({ text: "out\n[stderr]\nerr\n[exit status 3]", isError: true });
    expect(results[2].text).toBe(`0\n${agent.workspace}/sub dir\n[exit status 0]`);
    expect(results[3].text).toMatch(/syntax error/i);
    expect(results[5].text).toBe(`${agent.workspace}\n[exit status 0]`);
    expect(results[6].text).toMatch(/^true cat\n.*\/dev\/tty/s);
    expect(results[7].text).toBe("red \ufffd\ufffd\ufffd\n[exit status 0]");
  });

  test("a timeout kills the group and keeps the output, and a held pipe does not hold the call", async () => {
    const agent = await setUp(arch);
    const results = await agent.use(
      [
        bash("trap '' TERM; sleep 600 & echo $! >pid; echo so far; wait", { timeout: 1 }),
        bash("sleep 600 & echo $! >held; echo hi"),
        bash("kill $(cat held); (while echo tick; do sleep 0.05; done) & echo hi"),
      ],
      ["--yes"],
    );
    expect(results[0]).toEqual({ text: expect.stringMatching(/^so far\n\[timed out after 1 s/), isError: true });
    expect(isRunning(agent.read("pid"))).toBe(false);
    expect(results[1].text).toBe("hi\n[exit status 0]");
    expect(results[2].text).toContain("[exit status 0]");
  });

  test("a flood keeps its head and tail, cut between characters", async () => {
    const agent = await setUp(arch, { files: { wide: `a${"\u{1F600}".repeat(150_000)}end` } });
    const [wide, endless] = await agent.use([bash("cat wide"), bash("yes", { timeout: 0.5 })], ["--yes"]);
    expect(wide.text).toMatch(/^a\u{1F600}+\n\[\.\.\. 57\d{4} bytes cut \.\.\.\]\n\u{1F600}+end\n/u);
    expect(endless.text).toMatch(/bytes cut.*timed out/s);
    expect(endless.text.length).toBeLessThan(25_000);
  });

  test("background jobs are read and stopped, and end with codeosx", async () => {
    const agent = await setUp(arch);
    const job = (id, action, wait) => call("bash_job", { id, action, wait });
    const results = await agent.use(
      [
        bash("echo started; sleep 600", { background: true }),
        bash("echo $$ >pid; exec sleep 600", { background: true }),
        bash("echo quick", { background: true }),
        job(1, "read", 0.5),
        job(1, "stop"),
        job(3, "read", 30),
        job(9, "read"),
      ],
      ["--yes"],
    );
    expect(results.slice(3).map(({ text }) => text)).toEqual([
      "started\n[still running]",
      "[killed by SIGTERM]",
      "quick\n[exit status 0]",
      expect.stringContaining("no job 9"),
    ]);
    await vi.waitFor(() => expect(isRunning(agent.read("pid"))).toBe(false), 5000);
  });

  test("stopping a job, and quitting, end what a command left behind, even outside its group", async () => {
    const agent = await setUp(arch);
    const leave = (name) =>
      `sleep 600 & echo $! >${name}1; perl -e 'use POSIX; setsid; $SIG{TERM} = "IGNORE"; sleep 600' & echo $! >${name}2`;
    const results = await agent.use(
      [
        bash(leave("job"), { background: true }),
        bash(leave("other"), { background: true }),
        bash(`${leave("plain")}; sleep 0.3`),
        call("bash_job", { id: 1, action: "stop", wait: 30 }),
        bash("sleep 0.1; for f in job1 job2 other1 other2; do ps -o stat= -p `cat $f` | grep -c '^[^Z]'; done"),
      ],
      ["--yes"],
    );
    expect(results[4].text).toMatch(/^0\n0\n1\n1\n/);
    const names = ["other1", "other2", "plain1", "plain2"];
    await vi.waitFor(() => expect(names.filter((name) => isRunning(agent.read(name)))).toEqual([]), 5000);
  });

  test.skipIf(!canSimulate)("setting the clock ahead does not time a command out", async () => {
    const agent = await setUp(arch, { env: await steppedClock(3600) });
    const results = await agent.use([bash('sleep 0.3; touch "$CLOCK_SWITCH"; sleep 0.3')], ["--yes"]);
    expect(results).toEqual([{ text: "[exit status 0]", isError: false }]);
  });
});

test.each([
  ["a reader that goes away", '"$@" | sed /never-mind/q >/dev/null'],
  ["SIGQUIT", '"$@" >/dev/null & until test -s pid; do sleep 0.05; done; kill -QUIT $!; wait'],
])("%s ends the jobs too", async (_name, script) => {
  const agent = await setUp("host");
  const job = bash("echo $$ >pid; exec sleep 600", { background: true });
  agent.server.otherwise = reply(bash("sleep 0.2"));
  agent.server.script(reply(job, bash("until test -s pid; do sleep 0.05; done; printf never-%s mind")));
  const command = ["sh", "-c", script, "sh", agent.program.path, "-p", "Go", "--yes", "--output-format", "stream-json"];
  await runCommand(command, { cwd: agent.workspace, env: agent.env });
  await vi.waitFor(() => expect(isRunning(agent.read("pid"))).toBe(false), 5000);
});
