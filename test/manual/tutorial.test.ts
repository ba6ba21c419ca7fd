// tsc2c's tutorial shows what its commands print.
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildProgram, run, scratchDirectory, tsc2c } from "../support/index.ts";
import { examplesIn } from "./pages.ts";

const TUTORIAL = "docs/tsc2c.md";
const sessions = examplesIn(TUTORIAL, /^console$/);

/** The file that a shell session writes with `echo`, and what the session prints. */
function parse(session) {
  const [, text, name] = /^\$ echo .(.*). > (\S+)$/m.exec(session);
  return { files: { [name]: `${text}\n` }, output: session.replace(/^\$ .*\n/gm, "") };
}

test("the program counts words", async () => {
  const { files, output } = parse(sessions[0]);
  const cwd = scratchDirectory({ ...files, "words.ts": examplesIn(TUTORIAL, /^ts$/)[0] });
  const program = await buildProgram(join(cwd, "words.ts"), { arch: "host" });
  expect((await run(program, ["story.txt"], { cwd })).stdout).toBe(output);
});

test("check refuses eval in the words shown", async () => {
  const { files, output } = parse(sessions.at(-1));
  const { stderr } = await tsc2c(["check", "risky.ts"], { cwd: scratchDirectory(files) });
  expect(stderr).toBe(output);
});
