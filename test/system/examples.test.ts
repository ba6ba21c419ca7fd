import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildProgram, run, scratchDirectory } from "../support/index.ts";
import { authority, serverIdentity } from "./support/certificates.ts";
import { serveHttps, serveRaw, startServer, trusting } from "./support/network.ts";

test("download saves a whole file, and nothing of a cut one", async () => {
  const program = await buildProgram("examples/download.ts");
  const root = authority("Root");
  const { url } = await serveHttps([serverIdentity(root)]);
  const cut = await serveRaw((socket) => socket.end("HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf"));
  const options = { cwd: scratchDirectory(), env: trusting(root) };
  expect((await run(program, [`${url}a.txt`], options)).stdout).toBe("a.txt: 5 bytes\n");
  expect((await run(program, [`${url}a.txt`], options)).stderr).toBe("download: a.txt already exists\n");
  expect(await run(program, [cut], options)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/in the middle/),
  });
  expect(readdirSync(options.cwd)).toEqual(["a.txt"]);
  expect(readFileSync(join(options.cwd, "a.txt"), "utf8")).toBe("hello");
});

test("duplicates finds equal files", async () => {
  const cwd = scratchDirectory({ a: "same", "b/c": "same", d: "else", e: "", f: "" });
  const result = await run(await buildProgram("examples/duplicates.ts"), [".", "b"], { cwd });
  expect(result).toMatchObject({ stdout: "4 bytes wasted:\n  a\n  b/c\n", status: 0 });
});

test("notes are added, found and removed", async () => {
  const program = await buildProgram("examples/notes.ts");
  const env = { HOME: scratchDirectory() };
  const notes = async (line: string) => (await run(program, line.split(" "), { env })).stdout;
  expect(await notes("add Buy a PRAM battery")).toBe("Added note 1.\n");
  await notes("add Don't panic");
  expect(await notes("list pram")).toMatch(/^ {3}1 {2}[\d-]{10} {2}Buy a PRAM battery\n$/);
  await notes("remove 1");
  expect(await notes("list")).toMatch(/^ {3}2 .* Don't panic\n$/);
});

test("serve shares a folder, and nothing hidden or outside it", async () => {
  const large = "0123456789".repeat(50_000);
  const cwd = scratchDirectory({ "shared/a <é>.txt": large, "shared/d/e": "", "shared/.key": "k", secret: "s" });
  symlinkSync("../secret", join(cwd, "shared/link"));
  const port = await startServer(await buildProgram("examples/serve.ts"), ["shared", "--port", "0"], cwd);
  const get = async (path: string, init?: RequestInit) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, init);
    return `${response.status} ${await response.text()}`;
  };
  expect(await get("")).toContain('<a href="a%20%3C%C3%A9%3E.txt">a &lt;é>.txt</a>');
  expect(await get("d")).toMatch(/^200 .*href="e"/s);
  expect([await get("a <é>.txt"), await get("d/e")]).toEqual([`200 ${large}`, "200 "]);
  expect(await get("a <é>.txt", { headers: { range: "bytes=499997-" } })).toBe("206 789");
  expect(await get("a <é>.txt", { headers: { range: "bytes=500000-" } })).toMatch(/^416/);
  for (const path of [".key", "link", "..%2fsecret", "%", "none"]) expect(await get(path)).toBe("404 Not Found\n");
  expect(await get("d/e", { method: "DELETE" })).toMatch(/^405/);
});
