import { describe, expect, test } from "vitest";
import { testArchitectures } from "../../support/index.ts";
import { serveHttp } from "../../system/support/network.ts";
import { call, reply, say, setUp } from "../support/harness.ts";
import { serveOpenAi } from "./support/openai-server.ts";

const PAGE = `<!DOCTYPE html><html><head><title>Caf&eacute; &amp; co</title><style>p > a {}</style>
<SCRIPT>if (a < b) write("<p>no</p>")</SCRIPT></head><body><!-- <p>no</p> -->
<h2 class="a>b">Menu</h2><p>One <b>bold</b>
   word, 1 < 2, &#x1F600;&#65; &nope; <a href='../x?a=1&amp;b=2'>link</a>.<br><img alt="Logo" src=x></p>
<ul><li>a<ul><li><code>b</code></ul><li>c</ul><pre>int  x;
  <i>y</i> &lt;z&gt;</pre><table><tr><th>k<th>v<tr><td>1<td>2<tr><td><td><del>9</del> 10<sup>3</sup></table>`;

const fetchCall = (url: string, offset?: number) => call("web_fetch", { url, offset });

function serveSite(paths: string[] = []) {
  return serveHttp(({ url = "" }, response) => {
    paths.push(url);
    const send = (type: string, body: string | Buffer) => response.writeHead(200, { "content-type": type }).end(body);
    if (url.startsWith("/to/")) response.writeHead(302, { location: url.slice("/to/".length) }).end();
    else if (url === "/loop") response.writeHead(307, { location: "/loop" }).end();
    else if (url === "/docs/page") send("text/html", PAGE);
    else if (url === "/latin") send("text/html", Buffer.from('<meta charset="iso-8859-1">caf\xe9', "latin1"));
    else if (url === "/long") send("text/plain", `${"x".repeat(30_000)}<end>`);
    else if (url === "/shell") send("text/html", "<script>start()</script>");
    else if (url === "/zip") send("application/zip", "PK\0\0");
    else if (url === "/big") send("text/plain", Buffer.alloc(11 << 20, "x"));
    else if (url === "/claims") response.writeHead(200, { "content-length": 1 << 30 }).flushHeaders();
    else response.writeHead(404).end("Gone");
  });
}

describe.each(testArchitectures)("on %s", (arch) => {
  test("web_fetch follows a redirect and makes HTML readable", async () => {
    const site = await serveSite();
    const agent = await setUp(arch, { env: { CODEOSX_ALLOW: '["fetch(127.0.0.1)"]' } });
    expect((await agent.use([fetchCall(`${site}/to//docs/page`)]))[0].text.split("\n\n")).toEqual([
      `${site}/docs/page (HTTP 200)`,
      "Café & co",
      "## Menu",
      `One bold word, 1 < 2, 😀A &nope; link <${site}/x?a=1&b=2>.\n[image: Logo]`,
      "- a\n  - `b`\n- c",
      "```\nint  x;\n  y <z>\n```",
      "k | v\n1 | 2\n- | ~~9~~ 10^3",
    ]);
  });

  test("web_search uses Anthropic's search in a request of its own", async () => {
    const agent = await setUp(arch);
    const hit = { type: "web_search_result", title: "G3", url: "https://example.org/g3", encrypted_content: "bulk" };
    agent.server.script(
      reply(call("web_search", { query: "powerpc 750" })),
      reply(
        { type: "server_tool_use", id: "srvtoolu_1", name: "web_search", input: { query: "750" } },
        { type: "web_search_tool_result", tool_use_id: "srvtoolu_1", content: [hit] },
        "It is ",
        "a G3.",
      ),
      say("Done."),
    );
    await agent.run(["-p", "Go", "--yes"]);
    expect(agent.server.requests[1].body.tools).toMatchObject([{ type: "web_search_20250305" }]);
    expect(agent.server.results()).toEqual([{ text: "It is a G3.\n\nG3\nhttps://example.org/g3", isError: false }]);
  });
});

test("each host needs approval, also when a redirect leads to it", async () => {
  const paths: string[] = [];
  const site = await serveSite(paths);
  const other = `${site.replace("127.0.0.1", "localhost")}/latin`;
  const agent = await setUp("host", { env: { CODEOSX_ALLOW: '["fetch(127.0.0.1)"]' } });
  const results = await agent.use([fetchCall(other), fetchCall(`${site}/to/${other}`)]);
  for (const { text } of results) expect(text).toContain("Fetch from localhost?");
  expect(paths).toEqual([`/to/${other}`]);
});

test("limits and faults are explained", async () => {
  const site = await serveSite();
  const expected = {
    "/latin": /café$/,
    "/long": /x\n\[Continue with offset=30000\.\]$/,
    "/shell": /The page has no text/,
    "/zip": /is not text/,
    "/big": /larger than 10 MB/,
    "/claims": /larger than 10 MB/,
    "/loop": /redirects more than 10 times/,
    "/to/file:///x": /must be an address that starts with https/,
    "/missing": /HTTP 404\)\n\nGone/,
  };
  const agent = await setUp("host");
  const calls = [...Object.keys(expected).map((path) => fetchCall(site + path)), fetchCall(`${site}/long`, 30_000)];
  const patterns = [...Object.values(expected), /\n\n<end>$/].map((pattern) => expect.stringMatching(pattern));
  expect((await agent.use(calls, ["--yes"])).map(({ text }) => text)).toEqual(patterns);
});

test("web_search uses Brave when there is a key for it", async () => {
  const seen: unknown[] = [];
  const BRAVE_BASE_URL = await serveHttp(({ url = "", headers }, response) => {
    const { pathname, searchParams } = new URL(url, BRAVE_BASE_URL);
    seen.push(pathname, searchParams.get("q"), headers["x-subscription-token"]);
    const results = [{ title: "A &amp; B", url: "https://example.org/", description: "is <strong>so</strong>" }];
    response.end(JSON.stringify({ web: { results } }));
  });
  const agent = await setUp("host", { env: { BRAVE_BASE_URL, BRAVE_API_KEY: "made-up-brave-key" } });
  const [{ text }] = await agent.use([call("web_search", { query: "a&count=1 #é" })], ["--yes"]);
  expect(text).toBe("A & B\nhttps://example.org/\nis so");
  expect(seen).toEqual(["/res/v1/web/search", "a&count=1 #é", "made-up-brave-key"]);
});

test("web_search uses the Responses API's search, and is absent from Chat Completions", async () => {
  const calls = [{ id: "call_0123456789a", name: "web_search", input: { query: "g3" } }];
  const openai = await serveOpenAi({ calls }, { text: "Found." }, { text: "Done." }, { text: "Hi." });
  const agent = await setUp("host", { env: openai.env });
  await agent.run(["-p", "Go", "--yes"], { env: { OPENAI_API_MODE: "responses" } });
  await agent.run(["-p", "Go"]);
  const bodies = openai.requests.map(({ body }) => body);
  expect([bodies[1].tools, bodies[2].input.at(-1).output]).toEqual([[{ type: "web_search" }], "Found."]);
  expect(JSON.stringify(bodies[3].tools)).not.toContain("web_search");
});
