// What the early releases of Mac OS X put at risk in codeosx. releases.soak.ts runs the general tests on them too.
import { linkSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { canSimulate, run } from "../support/index.ts";
import { buildC } from "../targets/c-programs.ts";
import { edit } from "./support/calls.ts";
import { call, reply, say, setUp } from "./support/harness.ts";

describe.skipIf(!canSimulate)("codeosx", () => {
  test.each(["10.0", "10.1", "10.3"])(
    "edits a file that has two names on %s, and removing one leaves the other",
    async (os) => {
      const agent = await setUp("ppc", { os, files: { file: "old" } });
      linkSync(agent.path("file"), agent.path("twin"));
      await agent.use([edit("file", "old", "new"), call("write_file", { path: "made/deep/x", content: "x" })]);
      expect([agent.read("file"), agent.read("twin"), agent.read("made/deep/x")]).toEqual(["new", "new", "x"]);
      // Only a simulated program removes a name as the kernel would.
      await run(await buildC("tool", "ppc"), ["unlink,twin"], { cwd: agent.workspace, os });
      expect([agent.read("file"), readdirSync(agent.workspace).sort()]).toEqual(["new", ["file", "made"]]);
      await agent.run(["-c", "-p", "/undo"]);
      expect(agent.read("file")).toBe("old");
    },
  );

  test.each(["10.0", "10.1", "10.3"])("runs a command and a hook on %s as they were written", async (os) => {
    const config = { after_tool: [{ command: "echo see – notes.txt >hooked" }] };
    const homeFiles = { ".codeosx/config.json": JSON.stringify(config) };
    const agent = await setUp("ppc", { os, files: { "notes.txt": "mine" }, homeFiles });
    const [result] = await agent.use([call("bash", { command: "echo see – notes.txt; echo '’ Ä'" })], ["--yes"]);
    expect(result.text).toBe("see – notes.txt\n’ Ä\n[exit status 0]");
    expect([agent.read("notes.txt"), agent.read("hooked")]).toEqual(["mine", "see – notes.txt\n"]);
  });

  test.each(["10.2", "10.3"])("does not take a file that left the cache of %s for a changed one", async (os) => {
    const agent = await setUp("ppc", { os });
    await agent.use([call("write_file", { path: "file", content: "one" })]);
    expect(await agent.use([edit("file", "one", "two")], ["-c"])).toMatchObject([{ isError: false }]);
  });

  test("explains a path through a file, and a name that the disk refuses, on 10.0", async () => {
    const agent = await setUp("ppc", { os: "10.0", files: { file: "x" } });
    const results = await agent.use([
      call("read_file", { path: "file/x" }),
      call("write_file", { path: "\u{1f600}.txt", content: "x" }),
    ]);
    expect(results.map(({ text }) => text)).toEqual([
      expect.stringMatching(/does not exist|not a directory/),
      expect.stringContaining("the disk does not allow one of the name's characters"),
    ]);
    expect(readdirSync(agent.workspace)).toEqual(["file"]);
  });

  test("searches a large folder, and shares a file and its sessions between processes, on NFS without locks", async () => {
    const files = Object.fromEntries(
      Array.from({ length: 1000 }, (_, i) => [`many/file-${i}.txt`, i === 617 ? "needle" : ""]),
    );
    const agent = await setUp("ppc", { os: "10.0", files: { ...files, log: "END" }, env: { TSC2C_SIM_NFS: "/" } });
    const [found] = await agent.use([call("grep", { pattern: "needle" })]);
    expect(found.text).toBe("many/file-617.txt:1:needle");
    agent.server.otherwise = ({ body }) => {
      const name = body.messages[0].content.at(-1).text;
      const edits = [1, 2, 3, 4, 5].map((number) => edit("log", "END", `${name} ${number}\nEND`));
      return body.messages.length === 1 ? reply(...edits) : say("Done.");
    };
    const runs = await Promise.all(["a", "b", "c"].map((name) => agent.run(["-p", name])));
    expect(runs).toMatchObject(Array(3).fill({ stdout: "Done.\n", stderr: "", status: 0 }));
    const results = agent.server.requests.flatMap(({ body }) => body.messages.at(-1).content);
    expect(results.filter((result) => result.is_error)).toEqual([]);
    expect(new Set(agent.read("log").split("\n")).size).toBe(3 * 5 + 1);
    expect(await agent.query("SELECT count(*) FROM messages")).toEqual([[4 * 4]]);
  });
});
