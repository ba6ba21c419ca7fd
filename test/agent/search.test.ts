// A search finds what is there, or says what it did not look at.

import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cleanEnvironment, testArchitectures } from "../support/index.ts";
import { type Agent, call, setUp } from "./support/harness.ts";

const littleEndian = (text: string) => Buffer.from(text, "utf16le");
const bigEndian = (text: string) => littleEndian(text).swap16();
const texts = async (results: Promise<{ text: string }[]>) => (await results).map(({ text }) => text);
const listed = (text: string) => text.split("\n").filter((row) => !row.startsWith("["));
const empty = (names: string) => Object.fromEntries(names.split(" ").map((name) => [name, ""]));

function git(agent: Agent, folder: string, ...args: string[]): string {
  return execFileSync("git", args, { cwd: agent.path(folder), env: cleanEnvironment({ HOME: agent.home }) }).toString();
}

describe.each(testArchitectures)("on %s", (arch) => {
  test("a file with a UTF-16 mark is searched, read and edited, whatever the setting says", async () => {
    const files = { "be.strings": bigEndian('\ufeff"key" = "é";\n'), "le.strings": littleEndian("\ufeffa\r\nKey\r\n") };
    const agent = await setUp(arch, { files, env: { CODEOSX_ENCODING: "macroman" } });
    const results = agent.use([
      call("grep", { pattern: "key", ignore_case: true }),
      call("read_file", { path: "be.strings" }),
      call("edit_file", { path: "le.strings", edits: [{ old_text: "Key", new_text: "日\n本" }] }),
    ]);
    expect((await texts(results)).slice(0, 2)).toEqual([
      'be.strings:1:"key" = "é";\nle.strings:2:Key',
      '1\t"key" = "é";',
    ]);
    expect(agent.read("le.strings", "utf16le")).toBe("\ufeffa\r\n日\r\n本\r\n");
  });

  test("what is passed over is named, and is searched when the call names it", async () => {
    const files = {
      ".gitignore": "build/\n*.log\n",
      "build/a.c": "© mark",
      "run.log": "mark",
      "data.bin": "\0\nmark",
      "old.c": Buffer.from("\xa9 old mark", "latin1"),
      "real.txt": "\ufffd",
      "wide.txt": littleEndian("mark"),
    };
    const agent = await setUp(arch, { files });
    symlinkSync("build", agent.path("linked"));
    const [all, ...named] = await texts(
      agent.use([
        call("grep", { pattern: "©" }),
        call("grep", { pattern: "©", path: "old.c", encoding: "macroman" }),
        call("grep", { pattern: "mark", path: "data.bin" }),
        call("grep", { pattern: "mark", path: "build" }),
        call("grep", { pattern: "mark", glob: "run.log" }),
        call("find_files", { pattern: "build/*.c" }),
      ]),
    );
    expect(all.split("\n")).toEqual([
      "No matches.",
      expect.stringMatching(/2 paths \(ignored.*: build\/, run\.log:/),
      expect.stringMatching(/2 paths \(binary.*: data\.bin, wide\.txt:/),
      expect.stringMatching(/link to a folder.*: linked:/),
      expect.stringMatching(/not valid UTF-8.*: old\.c:/),
    ]);
    expect(named.map(listed)).toEqual([
      ["old.c:1:© old mark"],
      ["data.bin:2:mark"],
      ["build/a.c:1:© mark"],
      ["run.log:1:mark"],
      ["build/a.c"],
    ]);
  });
});

test("a script is told what its searches and reads left out, and cut output is an error", async () => {
  const files = {
    ".gitignore": "*.log",
    "a.log": "",
    costly: `${"a".repeat(60)}!`,
    long: `needle${"x".repeat(2000)}`,
    old: Buffer.from("caf\x8e", "latin1"),
    "z.bin": "\0",
  };
  const agent = await setUp("host", { files });
  const scripts = [
    'return (await search.grep("^(a+)+$")).length',
    'return (await search.glob("*.log")).length',
    'return (await search.grep("needle"))[0].text.length',
    'return (await fs.read("old")).length',
    'return (await bash("yes | head -c 5000000")).stdout.length',
  ];
  expect(
    await texts(
      agent.use(
        scripts.map((code) => call("code_mode", { code })),
        ["--yes"],
      ),
    ),
  ).toEqual([
    expect.stringMatching(/^0\n.*given up.*costly:1/s),
    expect.stringMatching(/^0\n.*ignored.*a\.log/),
    expect.stringMatching(/^2006\n.*binary.*z\.bin/s),
    expect.stringMatching(/^4\n\[old is not valid UTF-8/),
    expect.stringContaining("its output was cut at 4 MB"),
  ]);
});

test("a pattern in another dialect works or is refused, and never just finds nothing", async () => {
  const agent = await setUp("host", { files: { a: "École\nend\n" } });
  const patterns = ["^\\p{Lu}cole", "\\Aend\\z", "cole\\nend", "cole\\|end", "\\<end\\>"];
  expect(await texts(agent.use(patterns.map((pattern) => call("grep", { pattern }))))).toEqual([
    "a:1:École",
    expect.stringContaining("\\A is not supported"),
    "No matches.\n[A match cannot span lines.]",
    expect.stringContaining("Write a|b"),
    expect.stringContaining("\\b at a word's edge"),
  ]);
});

test("a glob selects what it spells out, or says that it selected nothing", async () => {
  const files = { "src/a.c": "x", "app/[id]/page.tsx": "x", "app/d/page.tsx": "", ".git/hooks/pre-commit": "x" };
  const agent = await setUp("host", { files });
  const grep = (glob: string, path?: string) => call("grep", { pattern: "x", glob, path });
  const find = (pattern: string) => call("find_files", { pattern });
  const sources = [grep("src/"), grep(agent.path("src/*.c")), grep("src/*.c", "src")];
  expect(await texts(agent.use(sources))).toEqual(Array(3).fill("src/a.c:1:x"));
  const spelled = [grep("app/[id]/page.tsx"), find("app/[id]/*"), grep(".git/hooks/pre-commit"), find(".git/hooks/*")];
  expect(await texts(agent.use(spelled))).toEqual([
    "app/[id]/page.tsx:1:x",
    "app/[id]/page.tsx\napp/d/page.tsx",
    ".git/hooks/pre-commit:1:x",
    ".git/hooks/pre-commit",
  ]);
  const foreign = ["*.c,*.h", "!*.h", "src"].flatMap((glob) => [grep(glob), find(glob)]);
  expect(await texts(agent.use(foreign))).toEqual(Array(6).fill(expect.stringContaining("selected no file")));
});

test.each([
  ["the default place", { ".config/git/ignore": "*.swp\n/top\n" }],
  ["a setting", { ".gitconfig": '[Core]\n\texcludesFile = "~/my ignores" ; mine\n', "my ignores": "*.swp\n/top\n" }],
  [
    "an included file",
    {
      ".config/git/ignore": "*.c",
      ".gitconfig": "[include]\npath = more\n[other]\nexcludesfile = none\n",
      more: "[core] excludesfile = ~/list\n",
      list: "*.swp\n/top\n",
    },
  ],
])("global ignores from %s agree with git", async (_place, homeFiles) => {
  const files = { ...empty("a.c a.swp keep.swp top sub/top sub/b.swp sub/c.own"), ".gitignore": "!keep.swp\n" };
  const agent = await setUp("host", { files: { ...files, ".git/info/exclude": "*.own\n" }, homeFiles });
  git(agent, ".", "init", "-q");
  const found = await texts(agent.use([".", "sub"].map((path) => call("find_files", { pattern: "*", path }))));
  const gits = [".", "sub"].map((path) => git(agent, ".", "ls-files", "-o", "--exclude-standard", path));
  expect(found.map(listed)).toEqual(gits.map((text) => text.trimEnd().split("\n")));
  expect(listed(found[0])).toEqual([".gitignore", "a.c", "keep.swp", "sub/top"]);
});

test.each(["*", "/*", "work/", "work/**", "*\n!*/", "work/app/*", "*.o"])(
  "a repository above the workspace that ignores %j does not hide it",
  async (rule) => {
    const files = {
      ".gitignore": rule,
      "work/app/.gitignore": "*.log",
      ...empty("work/app/a.log work/app/src/a.c work/app/a.o"),
    };
    const agent = await setUp("host", { files });
    git(agent, ".", "init", "-q");
    const calls = [".", "src"].map((path) => call("find_files", { pattern: "a.*", path }));
    const found = await texts(agent.use(calls, [], { cwd: agent.path("work/app") }));
    expect(found.map(listed)).toEqual([rule === "*.o" ? ["src/a.c"] : ["a.o", "src/a.c"], ["src/a.c"]]);
  },
);

test("a repository within another has only its own rules, as in git", async () => {
  const files = { ".gitignore": "*.c", "inner/.git/info/exclude": "*.h", ...empty("a.c a.h inner/a.c inner/a.h") };
  const agent = await setUp("host", { files });
  for (const folder of [".", "inner"]) git(agent, folder, "init", "-q");
  const [found] = await texts(agent.use([call("find_files", { pattern: "a.*" })]));
  expect([listed(found), git(agent, "inner", "ls-files", "-o", "--exclude-standard")]).toEqual([
    ["a.h", "inner/a.c"],
    "a.c\n",
  ]);
});
