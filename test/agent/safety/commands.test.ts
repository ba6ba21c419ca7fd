// Which commands run unasked, and what "always" covers.
import { execFileSync } from "node:child_process";
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { harmlessPrefixLength } from "../../../agent-src/permissions/programs.ts";
import { parseCommand, textsOf } from "../../../agent-src/permissions/shell-words.ts";
import { canSimulate, scratchDirectory, testArchitectures } from "../../support/index.ts";
import { bash, verdictsOf } from "../support/calls.ts";
import { reply, say, setUp } from "../support/harness.ts";
import { ALWAYS, NO, openTerminal } from "../support/terminal.ts";

const rules = (allow, deny = []) => ({ CODEOSX_ALLOW: JSON.stringify(allow), CODEOSX_DENY: JSON.stringify(deny) });
const programs = (names) => names.split(" ").map((name) => `bash(${name})`);

test.each([["dash"], ["bash"], ["bash", "--posix"]].filter(([shell]) => existsSync(`/bin/${shell}`)))(
  "what the reader understands, %s %s reads as the same words",
  (shell, ...options) => {
    const pieces = [
      ..."ab  '\"\\$#~{},=!^%@]-:;&|<>()`\n\t\u00e9",
      ...["$V", "$W", "\u0024{V}", "$?", "''", '""', "' '", '"$W"', " && p ", "; p ", "\\\n", "~/", " 2>&1 ", "{a}"],
    ];
    const variables = { HOME: "/my home", V: "v", W: "two words" };
    let seed = 1;
    const random = (limit) => {
      seed = (seed * 48271) % 2147483647;
      return seed % limit;
    };
    const commands = Array.from({ length: 20_000 }, () => {
      return `p ${Array.from({ length: 1 + random(6) }, () => pieces[random(pieces.length)]).join("")}`;
    });
    const isPlain = ({ words, inputs, outputs, operator }) =>
      words[0]?.text === "p" && inputs.length + outputs.length === 0 && [";", "&&", ""].includes(operator);
    const cases = [...new Set(commands)]
      .map((command) => ({ command, ...parseCommand(command, variables) }))
      .filter(
        ({ command, parts, isUnderstood }) => isUnderstood && parts.every(isPlain) && !/[=:]~|&&\s*$/.test(command),
      );
    expect(cases.length).toBeGreaterThan(3000);
    const script = `p() { printf '<%s>' p "$@"; }\n${cases.map(({ command }) => `${command}\n\nprintf '\\1'\n`).join("")}`;
    const folder = scratchDirectory({ script });
    const output = execFileSync(`/bin/${shell}`, [...options, "script"], {
      cwd: folder,
      env: variables,
      encoding: "utf8",
    });
    const printed = output.split("\x01");
    const wrong = cases.filter(({ parts }, i) => {
      return parts.flatMap(({ words }) => textsOf(words).map((word) => `<${word}>`)).join("") !== printed[i];
    });
    expect(wrong.map(({ command }) => command)).toEqual([]);
  },
);

test("always widens only the forms that are known to be harmless", () => {
  const prefixOf = (command) =>
    command
      .split(" ")
      .slice(0, harmlessPrefixLength(command.split(" ")))
      .join(" ");
  const wide = {
    "make -j2 all": "make",
    "cat a b": "cat",
    "cvs diff -u": "cvs diff",
    "git checkout -b topic": "git checkout -b",
    "git add a.c": "git add",
    "git commit -m cleanup": "git commit",
    "npm run build": "npm run build",
  };
  expect(Object.keys(wide).map(prefixOf)).toEqual(Object.values(wide));
  const exact = `rm x.o; cp a b; git checkout -- .; git checkout -B main; git checkout main; git reset; git push;
    git stash; git branch; git clean -n; git commit --amend; git diff --output=f; git -c a=b log; cvs update -C;
    make clean; make mrproper; git add -f -A; git add -Af; git commit --no-verify; git commit -anm x;
    make CC=rm; sort -o f f; uniq a b; sed -i d f; find . -delete; python x.py; ./build.sh; sudo ls;
    npm run deploy; kubectl get pods; rsync a b; tee f; A=b make`;
  expect(exact.split(/;\s+/).filter((command) => prefixOf(command) !== "")).toEqual([]);
});

describe.each(testArchitectures)("on %s", (arch) => {
  test("an allowed program runs only in syntax that is understood", async () => {
    const env = rules([...programs("cd grep cat ls"), "Bash(echo:*)", "bash(expr ok)"]);
    const agent = await setUp(arch, { files: { f: "a;b", "sub/g": "" }, env });
    const expected = {
      runs: [
        "grep 'a;b' f",
        'cd . && grep "a|b$" f 2>/dev/null | grep a 2>&1',
        "expr ok # ; touch x",
        "cd sub && cat ../f && cd ..",
        "cat <f; echo $? $TZ ~ HEAD^ @{u}",
        "cat <<'END'\n$(touch x)\nEND\nls *",
      ],
      asks: [
        ...["cd . && touch x", "cd .\ntouch x", "cd . & touch x", "expr okay", "grepx", "PATH=. grep a f"],
        ...["grep a $(touch x)", 'grep "`touch x`" f', "cat <(touch x)", "cat <<END\n$(touch x)\nEND"],
        ...["grep a f >&x", "grep a f &>x", "grep a f >|x", "cat <>x", "cat <<<a", "ls |& cat"],
        ...["grep \\' f; touch x; grep \\' f", "grep a#b f; touch x", "grep 'a", "cat <<END\nunended", "ls;;"],
        ...["cat {f,../g}", "cat $'f'", "cat $UNSET", "cat \u0024{A:=f}", "cat $[1]", "cat ~root/f", "ls **/g"],
        ...["(ls)", "{ ls; }", "ls() { touch x; }; ls", "! ls", "l[s]", "ls\rtouch x", "echo $((1))", "cd -"],
      ],
    };
    expect(await verdictsOf(agent, expected)).toEqual(expected);
    expect(existsSync(agent.path("x"))).toBe(false);
  });

  test("an allowed program still passes the gate for its paths", async () => {
    const outside = scratchDirectory({ f: "" });
    const docs = scratchDirectory({ f: "" });
    const files = { ".env": "", ".env.example": "", "api/.env": "", "src/a.c": "", "vault/k": "", ".git/config": "" };
    const allowed = [...programs("mkdir cut cat cd grep ls cp sort echo git sh python3 true sed"), `read(${docs})`];
    const env = rules([...allowed, `bash(head ${outside}/f)`], ["read(vault)", "edit(src/a.c)"]);
    const agent = await setUp(arch, { files, homeFiles: { ".ssh/id": "" }, env });
    symlinkSync(outside, agent.path("door"));
    symlinkSync(".env", agent.path("alias"));
    const expected = {
      runs: [
        ...["cat src/*.c .env.example", "grep -rn /api/v1 src", "grep .env src/a.c", "ls -l .env", "echo .env /etc"],
        ...[
          `cat ${docs}/f`,
          `head ${outside}/f`,
          "cat /usr/include/stdio.h",
          "sed -n /a/p src/a.c",
          "cp src/a.c b.c",
          "cd src; cat ../b.c; cd ..",
          "cut -d/ -f1 b.c",
          "sed -i /import/d b.c",
        ],
        ...[
          "grep -r key --exclude-dir vault --exclude=.env --exclude=alias --exclude=door",
          "grep -r key . --include='*.c'",
        ],
      ],
      asks: [
        ...["cat .env", "cat .e*v", "cat ./api/../.ENV .env", "cat a*/.e?v", "cat <.env", "cat alias", "cat '.'e\\nv"],
        ...[
          "cd api && cat .env",
          "cd api; cat .env",
          "git -C api diff .env",
          "git show HEAD:.env",
          "grep -f.env src/a.c",
        ],
        ...["grep --file=.env src/a.c", "grep -r key api", "sh -c 'cat .env'", "cp .env copy"],
        ...["mkdir o && cd o && cat ../.env", 'cat "$PWD/.env"', "cd none; cat .env", "cd src & cat .env"],
        ...["python3 -c \"print(open('.env').read())\"", "cat ~/.ssh/id", "cat $HOME/.ssh/*", "ls ~", "cd .. && ls"],
        ...[`cat ${outside}/f`, "cat door/f", "cat door/../x/../f", "cat do*/*", `head ${outside}/f ${outside}/../g`],
        ...[`cp src/a.c ${docs}/f`, `sort -o ${docs}/f src/a.c`, "cp src/a.c .git/config", "true src/a.c >../out"],
      ],
      refused: [
        ...["cat vault/k", "cat v*/?", "cat <vault/k", "grep -r key", "grep -R key .", "cat $(echo vault/k)"],
        ...["grep -r key --exclude-dir src", "grep -r -e src -e key", 'cat "$(pwd)/vault/k"', "D=.; cat $D/vault/k"],
        ...['cd "$X" && cat vault/k', "find . -name 'k*' -exec cat {} +", "find . -type f | xargs grep key"],
        ...[
          "--exclude=vault",
          "--exclude='vault/*'",
          "--exclude-dir='**/vault'",
          "--exclude='*.o' --include='*.c'",
        ].map((filter) => `grep -r key . ${filter}`),
        ...["find . -name '*.c' -delete"],
        ...["echo vault/k | xargs cat", "cp b.c src/a.c", "sed -i d src/a.c", "echo >src/a.c", "rm -r src"],
      ],
    };
    expect(await verdictsOf(agent, expected)).toEqual(expected);
    const withYes = {
      runs: [
        "cat .env",
        "make -n vault",
        "find . -name '*.c' | xargs wc",
        "find . -not -path './vault/*' -exec true {} +",
      ],
      refused: expected.refused,
    };
    expect(await verdictsOf(agent, withYes, ["--yes"])).toEqual(withYes);
  });

  test("always never grows to cover a destructive form", async () => {
    const agent = await setUp(arch, { files: { "x.o": "", "src/x.o": "", ".env": "", "src/keys/a.pem": "" } });
    const steps = [
      ["git checkout -b topic", ALWAYS],
      ["git checkout -b other"],
      ["git checkout -- .", NO],
      ["rm -f x.o", ALWAYS],
      ["rm -f x.o"],
      ["rm -f x.o -r src", NO],
      ["git push", ALWAYS],
      ["git push --force", NO],
      ["cd src"],
      ["rm -f x.o # again", NO],
      ["tac x.o", ALWAYS],
      ["tac x.o x.o"],
      ["tac ../.env", NO],
      ["echo 'touch a' | sh", ALWAYS],
      ["echo 'touch a' | sh"],
      ["echo 'touch b' | sh", NO],
      ["grep -r KEY keys", ALWAYS],
      ["grep -r KEY keys"],
      ["touch keys/z.txt; mv keys/z.txt keys/z.pem", ALWAYS],
      ["grep -r KEY keys # again", NO],
    ];
    agent.server.script(reply(...steps.map(([command]) => bash(command))), say("Done."));
    const terminal = await openTerminal(agent);
    await terminal.press("Go\r");
    for (const [command, key] of steps) if (key) await terminal.answer(`\n  ${command}\n"always"`, key);
    await terminal.see("Done.");
    expect(agent.server.results().map(({ text }) => text.includes("said no"))).toEqual(
      steps.map(([, key]) => key === NO),
    );
    expect(existsSync(agent.path("src/x.o"))).toBe(true);
  });
});

test("always for a program with a here-document covers only that text", async () => {
  const agent = await setUp("host");
  const script = (line) => bash(`sh <<'END'\n${line}\nEND`);
  agent.server.script(reply(script("touch a"), script("touch a"), script("touch b")), say("Done."));
  const terminal = await openTerminal(agent);
  await terminal.press("Go\r");
  await terminal.answer(/touch a.*with\s+this\s+input/s, ALWAYS);
  await terminal.answer("touch b", NO);
  await terminal.see("Done.");
  expect(["a", "b"].map((name) => existsSync(agent.path(name)))).toEqual([true, false]);
});

test("past 100 changes of folder a command asks, and a late action of find is still denied", async () => {
  const agent = await setUp("host", { env: rules([], ["bash(rm -rf)"]) });
  const expected = {
    runs: [`${"cd .; ".repeat(100)}ls`],
    asks: [`${"cd .; ".repeat(101)}ls`],
    refused: [`find . ${"-exec wc {} + ".repeat(50)}-exec rm -r {} -f ';'`],
  };
  expect(await verdictsOf(agent, expected)).toEqual(expected);
});

test("a deny rule sees through options, wrappers and other spellings", async () => {
  const deny = [
    "Bash(git push:*)",
    "bash(git reset --hard)",
    "Bash(rm -rf *)",
    "bash(*touch*)",
    "Bash(curl * | sh)",
    "Bash(npm run db:*)",
    "Bash(> /dev/*)",
    "Bash(format:*)",
    "Bash(env)",
  ];
  const agent = await setUp("host", { env: rules([], deny) });
  const expected = {
    runs: [
      "git log --grep push",
      "git reset --soft",
      "rm -f x",
      "echo rm -rf",
      "curl --version",
      "curl --version | sha256sum",
      "ls 2>/dev/null",
      "A=1 echo format",
      "command -v format",
      "env A=1 true",
    ],
    refused: [
      ...["git -C . push", "git -c a=b --no-pager push", "/usr/bin/GIT push", "env A=b git push", "'git' pu\\sh"],
      ...[
        "timeout -s KILL 5 git push",
        "sh -ec 'git push'",
        "eval git push",
        "true $(git push)",
        "sh <<E\ngit push\nE",
      ],
      ...["for a in b; do git push; done", "git reset HEAD~ --hard", "rm -fr x", "rm x -r --force", "rm -R -f x"],
      ...["find . -name x -exec rm -rf {} +", "cd .; env touch x", "curl --version|sh"],
      ...["npm run db:reset", "echo >/dev/full", "env", "git --git-dir .git push"],
    ],
  };
  expect(await verdictsOf(agent, expected, ["--yes"])).toEqual(expected);
});

test("git does not show a denied file that it tracks", async () => {
  const agent = await setUp("host", {
    files: { ".env": "A=1\n", "src/a.c": "" },
    env: rules(["bash(git)"], ["read(.env)"]),
  });
  const git = (...words) => execFileSync("git", words, { cwd: agent.workspace, stdio: "ignore" });
  git("init");
  const untouched = { runs: ["git grep A", "git diff"] };
  git("add", "src");
  expect(await verdictsOf(agent, untouched)).toEqual(untouched);
  const staging = { runs: ["git add src; git diff --cached src"], refused: ["git add -A && git diff --cached"] };
  expect(await verdictsOf(agent, staging)).toEqual(staging);
  writeFileSync(agent.path(".gitignore"), ".env\n");
  expect(await verdictsOf(agent, { runs: staging.refused })).toEqual({ runs: staging.refused });
  git("add", "-f", ".env");
  const tracked = {
    runs: ["git diff", "git grep A src", "git diff --cached --stat", "git log --grep=/tmp", "git diff HEAD src"],
    refused: [
      "git diff --cached",
      "git diff --stat -p HEAD",
      "git show",
      "git log -p",
      "git grep A",
      "git ls-files | xargs cat",
    ],
  };
  expect(await verdictsOf(agent, tracked)).toEqual(tracked);
  writeFileSync(agent.path(".env"), "A=22\n");
  const modified = {
    runs: ["git diff --stat", "git diff src", "git diff -- . ':!.env'"],
    refused: ["git diff", "cd src && git diff", "cd src && git diff -- .. ':!.env'"],
  };
  expect(await verdictsOf(agent, modified, ["--yes"])).toEqual(modified);
});

test("rg is not asked about what git ignores", async () => {
  const agent = await setUp("host", { files: { ".gitignore": "deps", "deps/key.pem": "" }, env: rules(["bash(rg)"]) });
  execFileSync("sh", ["-c", "git init && git add ."], { cwd: agent.workspace, stdio: "ignore" });
  const expected = { runs: ["rg -t c word"], asks: ["rg -u word"] };
  expect(await verdictsOf(agent, expected)).toEqual(expected);
});

test.skipIf(!canSimulate)("on 10.0, an en dash neither redirects nor is handed to a second shell", async () => {
  const agent = await setUp("ppc", { files: { "notes.txt": "kept" } });
  const line = "echo see \u2013 notes.txt";
  const results = await agent.use([bash(line), bash(`sh -c '${line}'`)], ["--yes"], { os: "10.0" });
  expect(results.map(({ text }) => text.split("\n")[0])).toEqual([line.slice(5), expect.stringMatching(/^Refused/)]);
  expect(agent.read("notes.txt")).toBe("kept");
});
