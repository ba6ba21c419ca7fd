import { expect, test } from "vitest";
import { anyVersionOf, testArchitectures } from "../../support/index.ts";
import { call, setUp } from "../support/harness.ts";

const configured = (server: object) => ({
  ".codeosx/config.json": JSON.stringify({ language_servers: { c: { extensions: [".c", "h"], ...server } } }),
});
const edit = (old_text: string, new_text: string) =>
  call("edit_file", { path: "a é.c", edits: [{ old_text, new_text }] });

test.each(testArchitectures)("clangd reports on each edit and answers questions on %s", async (arch) => {
  const agent = await setUp(arch, {
    homeFiles: configured({ command: anyVersionOf("clangd"), timeout: 60 }),
    files: {
      "twice.h": "/** Doubles it. */\nstatic inline int twice(int n) { return 2 * n; }\n",
      "a é.c": '#include "twice.h"\r\nint main(void) {\r\n  /* 😀 */ return twice(1);\r\n}\r\n',
    },
  });
  const ask = (operation: string, symbol = "twice") => call("lsp", { operation, path: "a é.c", line: 3, symbol });
  const [broken, mended, definition, references, hover, absent, other] = await agent.use([
    edit("(1)", "(missing)"),
    edit("(missing)", "(2)"),
    ask("definition"),
    ask("references"),
    ask("hover"),
    ask("hover", "thrice"),
    call("write_file", { path: "b.c", content: "int x = ;\n" }),
  ]);
  expect(broken.text).toMatch(/c reports:\na é\.c:3:25: error: Use of undeclared identifier 'missing'$/);
  expect(mended.text).toBe("Changed a é.c (+1 -1 lines).");
  expect(definition.text).toBe("twice.h:2: static inline int twice(int n) { return 2 * n; }");
  expect(references.text).toContain("a é.c:3: /* 😀 */ return twice(2);");
  expect(hover.text).toContain("Doubles it.");
  expect(absent).toMatchObject({ isError: true, text: expect.stringContaining("does not hold thrice") });
  expect(other.text).toContain("b.c:1:9: error");
});

test.each([
  [{ command: "no-such-server" }, "ENOENT"],
  [{ command: "false" }, "ended (status 1)"],
  [{ command: "sleep", args: ["60"], timeout: 0.2 }, "No answer to initialize"],
])("an edit stands when the server %j fails", async (server, reason) => {
  const agent = await setUp("host", { homeFiles: configured(server) });
  const [result] = await agent.use([call("write_file", { path: "a.c", content: "int x;\n" })]);
  expect(result).toEqual({ isError: false, text: expect.stringContaining(reason) });
  expect(agent.read("a.c")).toBe("int x;\n");
});
