// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the seeds of the script parser hold templates

import { X509Certificate } from "node:crypto";
// Each fuzz target's program and first inputs.
import { APPLE_DOUBLE, binaryPlist, TIFFS } from "../agent/support/mac-files.ts";
import { authority, serverIdentity } from "../system/support/certificates.ts";

export interface Target {
  program: "library" | "agent" | "script" | "formats";
  seeds: (string | Uint8Array)[];
}

const hex = (text: string): Buffer => Buffer.from(text.replaceAll(" ", ""), "hex");
const DNS_QUESTION = "0161 0474657374 00 0001 0001";

const ownExport = {
  messages: [
    { role: "user", kind: "prompt", content: [{ type: "text", text: "Go" }] },
    { role: "assistant", content: [{ type: "thinking" }, { type: "tool_use", id: "a", name: "bash", input: {} }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "ok", is_error: true }] },
    { role: "user", kind: "summary", content: [{ type: "image", source: { data: "R0lGODlhAQABAAAAACw=" } }] },
  ],
};

const openCodeExport = {
  info: { revert: { messageID: "c" } },
  messages: [
    { info: { id: "a", role: "user" }, parts: [{ type: "file", url: "data:image/png;base64,iVBORw0KGgo=" }] },
    {
      info: { id: "b", role: "assistant", summary: false },
      parts: [
        { type: "tool", tool: "read", state: { status: "completed", input: {}, output: "x", attachments: [] } },
        { type: "step-start" },
        { type: "text", text: "Done", ignored: false },
      ],
    },
  ],
};

const PIXEL = "R0lGODlhAQABAAAAACw=";

const editorMessages = [
  {
    id: 1,
    method: "session/new",
    params: { cwd: "/a", mcpServers: [{ name: "s", command: "c", args: ["x"], env: [{ name: "A", value: "b" }] }] },
  },
  {
    id: "b",
    method: "session/prompt",
    params: {
      prompt: [
        { type: "text", text: "See" },
        { type: "resource_link", uri: "file:///a/b%20c#L1" },
        { type: "resource", resource: { uri: "file:///a/d", text: "é" } },
        { type: "image", data: PIXEL },
      ],
    },
  },
  {
    id: "7:1",
    result: { outcome: { outcome: "selected", optionId: "once" }, action: "accept", content: { choice: ["a"] } },
  },
];

export const targets: Record<string, Target> = {
  json: {
    program: "library",
    seeds: [
      '{"a":[1,-0,2.5e-7,1e400,true,false,null],"1":{},"__proto__":[],"a":"é€"}',
      '"\\u00e9\\ud83d\\ude00\\ud800\\n\\"\\\\\\/"',
      "[4.9e-324, 1.7976931348623157e308, 9007199254740993, 0.1000000000000000055511151231257827]",
    ],
  },
  bigint: {
    program: "library",
    seeds: [
      " -18446744073709551616\n0xffffffff",
      `0x${"f".repeat(1700)}\n0b1${"0".repeat(64)}`,
      `${"9".repeat(2000)}\n${"12".repeat(480)}`,
    ],
  },
  http: {
    program: "library",
    seeds: [
      "HTTP/1.1 100 Go\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\na: b\r\n c\r\n\r\n3;x\r\nabc\r\n0\r\nd: e\r\n\r\n",
      "HTTP/1.0 404 No\r\nContent-Length: 4\r\nSet-Cookie: a\r\nSet-Cookie: b\r\n\r\ngone",
      "HTTP/1.1 200\nconnection: close\n\nto the end",
    ],
  },
  request: {
    program: "library",
    seeds: [
      "GET /a?b HTTP/1.1\r\nHost: h\r\nConnection: keep-alive, Upgrade\r\nUpgrade: x\r\n\r\n\r\nOPTIONS * HTTP/1.0\r\n\r\n",
      'POST http://h/ HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n3;x="y"\r\nabc\r\n0\r\nd: e\r\n\r\n',
      "PUT / HTTP/1.1\r\nContent-Length: 4\r\n\r\nbodyCONNECT h:1 HTTP/1.1\r\n\r\n",
    ],
  },
  dns: {
    program: "library",
    seeds: [
      hex(`0102 8180 0001 0001 0000 0000 ${DNS_QUESTION} c00c 0001 0001 0000003c 0004 7f000001`),
      hex(
        `0102 8180 0001 0002 0000 0000 ${DNS_QUESTION} c00c 0005 0001 0000003c 0004 0162 c00e` +
          "c024 0001 0001 0000003c 0004 7f000002",
      ),
    ],
  },
  regexp: {
    program: "library",
    seeds: [
      "g\n(?<n>a|b+?)*\\k<n>\\1{2,3}$\nabbabbb",
      "iu\n[^\\p{Lu}\\u{1F600}-\\u{1F64F}\\d]\\b(?=é)\\P{Script=Greek}\nxéÉ😀ſ",
      "msyd\n^(?<![a-c])(?<=(.)\\1|)(?:\\x41\\cA[\\b\\W-])?(?!\\0).{0,}\nA\u0001-\nzz",
      "v\n[[a-z]--[aeiou]&&\\w\\q{ab}]\nab",
    ],
  },
  url: {
    program: "library",
    seeds: [
      "https://me:p%40@Bücher.test:443/a/../%2e/b c?q=é#f",
      "../x\nfile:///C:/a/b",
      "http://0x7f.1/\\a",
      "//[::ffff:127.0.0.1]:80\nws://a.test",
      "mailto:a b?c",
    ],
  },
  certificate: {
    program: "library",
    seeds: (["P-256", "RSA-1024"] as const).map(
      (key) => new X509Certificate(serverIdentity(authority("Root"), { key, isForClientsOnly: true }).cert).raw,
    ),
  },
  acp: { program: "agent", seeds: editorMessages.map((message) => `${JSON.stringify(message)}\r\n`) },
  streamedInput: {
    program: "agent",
    seeds: [
      `{"type":"user","message":{"content":[{"type":"text","text":"a"},{"type":"image","source":{"data":"${PIXEL}"}}]}}`,
    ],
  },
  jsonSchema: {
    program: "agent",
    seeds: [
      '{"properties":{"a":{"items":[{"$ref":"#"}],"contains":{"enum":[1]},"uniqueItems":true}},"required":["a"]}\n{"a":[{"a":[1]},1]}',
      '{"oneOf":[{"type":["string"],"pattern":"^a","maxLength":2},{"not":{"multipleOf":2}}],"if":{"const":1},"then":false}\n"ab"',
    ],
  },
  toolSchema: {
    program: "agent",
    seeds: [
      '{"properties":{"$a":{"items":[{"$ref":"#/anyOf/0"}],"type":["array"],"pattern":"a+"}},"anyOf":[{"required":["$a"]},{"$ref":"#"}]}',
    ],
  },
  oauth: {
    program: "agent",
    seeds: [
      'Basic realm=a, Bearer scope="a\\"b", resource_metadata="https://s.test/m"\n{"resource":"https://s.test/mcp","authorization_servers":["https://id.test"],"scopes_supported":["a"]}',
      'http://127.0.0.1:1/callback?code=c%20&state=s&iss=https://id.test#\n{"issuer":"https://id.test","code_challenge_methods_supported":["S256"],"client_id":"i","client_secret":"x"}',
      '?state=s&error=denied\n{"access_token":"t","token_type":"Bearer","expires_in":"3600","refresh_token":"r"}',
    ],
  },
  sse: {
    program: "agent",
    seeds: ["\ufeffevent: a\r\nid: 1\r\ndata: é€😀\r\ndata\r\n\r\n: note\nretry: 10\rdata:x\r\r"],
  },
  glob: { program: "agent", seeds: ["src/**/*.{c,h{,pp}}\nsrc/a/b.hpp", "./[!a-c]?\\*é/**\nde*e\u0301/x"] },
  markdown: {
    program: "agent",
    seeds: [
      "\x28\x05# Title\n\n> - **bold _and_** `code` [a](b) \\* 日本語\te\u0301\n  12. two\n\n---\n",
      "\x20\x40| a | b |\n|:-:|--:|\n| `x|y` | *long words* 😀 |\n```c\n\x1b[2J\x1b]0;t\x07\n```\n~~~",
    ],
  },
  html: {
    program: "agent",
    seeds: [
      "<!doctype html><title>A &amp; B</title><script>a<b</script><!-- c --><h2>&#x1F600;&eacute;</h2><br/>",
      "<ul><li><a href='../x?a>b'>y</a><ol><li><img alt=\"z\"></ol></ul><pre><code> a\n</code></pre><table><tr><td>1",
    ],
  },
  configuration: {
    program: "agent",
    seeds: ['// note\n{"model": "a\\n", /* b */ "hooks": {"before_tool": [{"timeout": -1.5e3},]}, "x": [true, null],}'],
  },
  yaml: {
    program: "agent",
    seeds: [
      "# note\nname: &n 'it''s'\ntools:\n- Read # x\n- - *n\npermission: {bash: {\"a\\x20*\": deny}, b: [1.5e3, ~, c: True]}\n",
      'description: >-\n  one\n\n   two\nb: |2+\n   x\n\nc: !!str 0x1f\nd: "a\\\n  b"\nhint: [a] [b]\ntools: *\ne: f: g\n',
    ],
  },
  imports: { program: "agent", seeds: [JSON.stringify(ownExport), JSON.stringify(openCodeExport)] },
  shell: {
    program: "agent",
    seeds: ['A=1 env -i make \'a b\' "$c\\"" 2>&1 >out | (cd x && echo `y` $(z)); cat <<E\nx\nE\n# note'],
  },
  plist: {
    program: "formats",
    seeds: [
      binaryPlist('{"a<": [1, -2, 2**63, 0.5, True, b"x" * 20, "é", datetime(2001, 3, 24), plistlib.UID(1)], "b": {}}'),
    ],
  },
  tiff: { program: "formats", seeds: Object.values(TIFFS).filter(({ length }) => length <= 4096) },
  resources: { program: "formats", seeds: [APPLE_DOUBLE] },
  script: {
    program: "script",
    seeds: [
      "const {a = 1, b: [c, ...d], ...e} = await f?.(...g)?.[0] ?? `x${1n}${`${/[/]/u}`}`; return a ** -b >>> 0x1_f;",
      "class A<T> extends B { static #x: T[] = []; get y() { return super.y!; } async *z(a?: number) { yield* a; } }",
      "l: for await (let x of y) { try { switch (x) { case 1: continue l; default: break; } } catch { } finally { } }",
      "type U = { a: 1 } | [x: string]; interface I {} enum E { A } let f = async <T,>(a: T): U => a as U, z = '\\u{41}';",
      "do if (typeof a in b) delete a.b; else throw new E; while (i++ < 1.5e3); function* g(a = {get b() {}, [c]: 1}) {}",
    ],
  },
};
