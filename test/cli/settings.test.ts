// A project's own settings, the declarations that the package ships, and the hints in errors.
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { formatDiagnostics } from "../../compiler/cli/report.ts";
import { check } from "../../compiler/compile.ts";
import { packageRoot, runCommand, runInNode, scratchDirectory } from "../support/index.ts";

const json = JSON.stringify;
const errorsIn = (files) => check(join(scratchDirectory(files), "src/main.ts"));
const codesIn = (files) => errorsIn(files).map(({ code }) => code);

test("the declarations suit the configuration that `tsc --init` writes", async () => {
  const modules = readdirSync(join(packageRoot, "compiler/lib/system")).filter((name) => name.endsWith(".ts"));
  const cwd = scratchDirectory({
    "package.json": json({ type: "module" }),
    "node_modules/tsc2c/package.json": readFileSync(join(packageRoot, "package.json"), "utf8"),
    "all.ts": modules.map((name) => `export * as ${name.slice(0, -3)} from "tsc2c:${name.slice(0, -3)}";`).join("\n"),
    "notes.ts": 'import { Database } from "tsc2c:sqlite";\nnew Database(":memory:").exec(5);',
  });
  symlinkSync(join(packageRoot, "node_modules/@types"), join(cwd, "node_modules/@types"));
  await runInNode(join(packageRoot, "scripts/declarations.ts"), [join(cwd, "node_modules/tsc2c/types/index.d.ts")]);
  const tsc = join(packageRoot, "node_modules/typescript/bin/tsc");
  await runCommand([tsc, "--init"], { cwd });
  const { stdout } = await runCommand([tsc, "--noEmit", "--types", "tsc2c", "--skipLibCheck", "false"], { cwd });
  const errors = stdout.split("\n").filter((line) => /^\S/.test(line) && !/@types.node|undici-types/.test(line));
  expect(errors).toEqual([expect.stringMatching(/^notes.ts\(2,31\): error TS2345/)]);
});

const LOOSE = { "src/main.ts": "function twice(x) { return 2 * x; }\nconsole.log(twice(1));", "tsconfig.json": "{}" };
const asking = (typescript) => ({ "package.json": json({ devDependencies: { typescript } }) });

test.each([
  ["TypeScript 6 is strict by default", { ...LOOSE, ...asking("^6.0.0") }, ["TS7006"]],
  ["TypeScript 5 is not", { ...LOOSE, ...asking("^5.9.0") }, []],
  ["noCheck", { ...LOOSE, "tsconfig.json": json({ compilerOptions: { noCheck: true } }) }, []],
  [
    "a configuration that only refers to others",
    {
      ...LOOSE,
      "tsconfig.json": json({ files: [], references: [{ path: "./tsconfig.app.json" }] }),
      "tsconfig.app.json": json({ include: ["src"], compilerOptions: { strict: false, noUnusedParameters: true } }),
    },
    [],
  ],
  [
    "included declarations, `types` and the default `lib`",
    {
      "src/main.ts": "const all: [Own?, Listed?, HeadersInit?, Unlisted?] = [];\nconsole.log(all);",
      "tsconfig.json": json({ compilerOptions: { types: ["node", "tsc2c", "listed"] } }),
      "declarations/own.d.ts": "interface Own {}",
      "node_modules/@types/listed/index.d.ts": "interface Listed {}",
      "node_modules/@types/unlisted/index.d.ts": "interface Unlisted {}",
    },
    ["TS2552"],
  ],
])("%s", (_, files, codes) => expect(codesIn(files)).toEqual(codes));

const C_FILE = { "src/add.h": "int add(int a, int b);" };
const C_IMPORT = '/** @header ./add.h */\nimport type { int } from "tsc2c:c";\n';

test.each([
  ["JSON.parse", 'console.log(eval("1"));', 'console.log(JSON.parse("1"));'],
  [
    "static method",
    "class A {}\n(A as any)[Symbol.hasInstance] = () => true;",
    "class A { static [Symbol.hasInstance](_: unknown) { return true; } }\nconsole.log({} instanceof A);",
  ],
  [
    "tsc2c:c",
    `${C_IMPORT}declare function add(a: int, b: int): int[];\nadd(1, 2);`,
    `${C_IMPORT}declare function add(a: int, b: int): int;\nadd(1, 2);`,
  ],
  [
    "by itself",
    `${C_IMPORT}declare function add(a: int, b: int): int;\nadd(...([1, 2] as const));`,
    `${C_IMPORT}declare function add(a: int, b: int): int;\nadd(1, 2);`,
  ],
  ["in the source", 'new Function("return 1")();', "(() => 1)();"],
])("following the hint that says %s mends the program", (words, before, after) => {
  expect(errorsIn({ ...C_FILE, "src/main.ts": before }).map(({ hint }) => hint)).toEqual([
    expect.stringContaining(words),
  ]);
  expect(errorsIn({ ...C_FILE, "src/main.ts": after })).toEqual([]);
});

test("a hint gives a path that leads to the page with the list", () => {
  const text = formatDiagnostics(errorsIn({ "src/main.ts": 'import dgram from "node:dgram";\nconsole.log(dgram);' }));
  const [, page] = /^hint: (\S+) lists/m.exec(text) ?? [];
  expect(existsSync(page) && readFileSync(page, "utf8")).toContain("`node:fs`");
});
