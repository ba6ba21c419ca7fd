import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { cacheDirectory } from "../../bin/cache.js";
import { cleanEnvironment, packageRoot, runCommand, scratchDirectory } from "../support/index.ts";

function start(args, files) {
  const cwd = scratchDirectory(files);
  const env = cleanEnvironment({ TSC2C_CACHE: cacheDirectory(packageRoot) });
  const options = { cwd, env, extendEnv: false, all: true, reject: false };
  const child = execa(process.execPath, [join(packageRoot, "bin/tsc2c.js"), ...args, "--watch"], options);
  onTestFinished(() => child.kill());
  let output = "";
  child.all.on("data", (chunk) => (output += chunk));
  return {
    cwd,
    child,
    /** As an editor does, by renaming. */
    save(name, text) {
      mkdirSync(join(cwd, "saving"), { recursive: true });
      writeFileSync(join(cwd, "saving/file"), text);
      renameSync(join(cwd, "saving/file"), join(cwd, name));
    },
    async sees(pattern) {
      await expect.poll(() => output, { timeout: 120_000 }).toMatch(pattern);
      output = "";
    },
  };
}

test("run starts again after each edit, survives errors, and ends its program", async () => {
  const { child, save, sees } = start(["run", "main.ts"], {
    "main.ts": `import { word } from "./word.ts";
      process.on("SIGTERM", () => { console.log("stopping", word); process.exit(); });
      console.log("says", word);
      setInterval(() => {}, 1000);`,
    "word.ts": 'export const word = "one";',
  });
  await sees("says one");
  save("word.ts", 'export { word } from "./later.ts";');
  await sees(/word.ts has changed\nstopping one\n.*TS2307.*\d errors?\n/s);
  save("later.ts", 'export const word = "two";');
  await sees("says two");
  child.kill();
  await sees("stopping two");
  expect((await child).exitCode).toBe(143);
});

test("build follows embedded text and the settings", async () => {
  const { cwd, save, sees } = start(["build", "main.ts", "-o", "out"], {
    "main.ts": 'import text from "./note" with { type: "text" };\nconst unused = 1;\nconsole.log(text);',
    note: "first",
    "tsconfig.json": "{}",
  });
  await sees("bytes");
  save("note", "second");
  await sees("bytes");
  expect((await runCommand([join(cwd, "out")])).stdout).toBe("second\n");
  save("tsconfig.json", '{ "compilerOptions": { "noUnusedLocals": true } }');
  await sees("TS6133");
});
