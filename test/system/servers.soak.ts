// The client and codeosx against servers that others wrote.
import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { call, reply, say, setUp } from "../agent/support/harness.ts";
import { testArchitectures } from "../support/index.ts";
import { authority, HOUR, type Identity, serverIdentity } from "./support/certificates.ts";
import { startNginx, startTinyproxy } from "./support/daemons.ts";
import { runClient, serveHttp, trusting } from "./support/network.ts";

const root = authority("Root", { key: "P-384" });
const rsaRoot = authority("RSA Root", { key: "RSA-2048" });
const retired = authority("Retired Root", { key: "RSA-2048", starts: -48 * HOUR, ends: -HOUR });
const middle = authority("Intermediate", { issuer: root });
const rsaMiddle = authority("RSA Intermediate", { issuer: rsaRoot, key: "RSA-2048" });
const leaf = serverIdentity(middle);
const rsaLeaf = serverIdentity(rsaMiddle, { key: "RSA-2048" });
const crossSigned = (issuer: Identity): Identity => authority(root.name, { key: root, issuer });
const env = trusting(root, rsaRoot);

const HELLO = "location / { return 200 hello; }";
const hello = { status: 200, text: "hello" };
const large = "0123456789é".repeat(30_000);

const chains: [string, Identity[], Identity[]][] = [
  ["ECDSA", [leaf, middle], [root]],
  ["RSA", [rsaLeaf, rsaMiddle], [rsaRoot]],
  ["out of order", [rsaLeaf, rsaRoot, middle, rsaMiddle], [rsaRoot]],
  ["repeated certificates", [leaf, leaf, middle, middle], [root]],
  ["cross-signed, with the new root trusted", [leaf, middle, crossSigned(rsaRoot)], [root]],
  ["cross-signed, with the old root trusted", [leaf, middle, crossSigned(rsaRoot)], [rsaRoot]],
  ["cross-signed and out of order", [leaf, crossSigned(rsaRoot), middle], [rsaRoot]],
  ["cross-signed by an expired root", [leaf, middle, crossSigned(retired)], [retired, root]],
  ["cross-signed twice", [leaf, middle, crossSigned(retired), crossSigned(rsaRoot)], [retired, rsaRoot]],
];

describe.each(testArchitectures)("%s", (arch) => {
  test.each(chains)("accepts a chain from nginx: %s", async (_, chain, trusted) => {
    const url = await startNginx(chain, HELLO);
    expect(await runClient(arch, [{ url }], trusting(...trusted))).toMatchObject([hello]);
  });

  test("refuses a chain whose only way leads to an expired root", async () => {
    const url = await startNginx([leaf, middle, crossSigned(retired)], HELLO);
    expect(await runClient(arch, [{ url }], trusting(retired))).toMatchObject([{ code: "CERT_HAS_EXPIRED" }]);
  });

  test.each([
    "ssl_ecdh_curve X25519:P-256;",
    "ssl_ecdh_curve P-384:P-256; ssl_prefer_server_ciphers on;",
    "ssl_ciphers ECDHE-ECDSA-AES256-GCM-SHA384;",
    "ssl_verify_client optional_no_ca;",
    "ssl_buffer_size 100;",
  ])("reads a large file from nginx with %s", async (directives) => {
    const origin = await startNginx([leaf, middle], directives, { large });
    expect((await runClient(arch, [{ url: `${origin}/large` }], env))[0].text).toBe(large);
  });

  test.each([
    ["ssl_protocols TLSv1.3;", /only TLS 1\.3/],
    ["ssl_protocols TLSv1; ssl_ciphers DEFAULT@SECLEVEL=0;", /ciphers offered \(TLS 1\.2/],
    ["ssl_ciphers ECDHE-ECDSA-AES128-SHA256;", /none of the ciphers/],
    ["ssl_reject_handshake on;", /does not know that host name/],
  ])("explains nginx with %s", async (directives, message) => {
    const url = await startNginx([leaf, middle], directives + HELLO);
    expect((await runClient(arch, [{ url }], env))[0].message).toMatch(message);
  });

  test("keeps the connection until nginx closes it, and then resumes the session", async () => {
    const url = await startNginx(
      [leaf, middle],
      `ssl_session_cache shared:cache:1m; keepalive_requests 2; keepalive_timeout 2s;
       location / { return 200 "$connection_requests $ssl_session_reused"; }`,
    );
    const outcomes = await runClient(arch, [{ url }, { url }, { url }, { url, pauseBeforeMs: 3000 }], env);
    expect(outcomes.map(({ text }) => text)).toEqual(["1 .", "2 .", "1 r", "1 r"]);
  });

  test("reads nginx's refusal of a large upload, its redirect and its empty answers", async () => {
    const url = await startNginx(
      [leaf, middle],
      `client_max_body_size 1k; lingering_close off; ${HELLO}
       location /moved { return 302 /; } location /empty { return 204; }`,
    );
    const steps = [
      { url, method: "POST", body: large },
      { url: `${url}/moved` },
      { url: `${url}/empty` },
      { url, method: "HEAD" },
    ];
    expect(await runClient(arch, steps, env)).toMatchObject([
      { status: 413 },
      hello,
      { status: 204, text: "" },
      { status: 200, text: "" },
    ]);
  });

  test("goes through tinyproxy, by tunnel and by forwarding", async () => {
    const secure = await startNginx([leaf, middle], "", { large });
    const plain = await serveHttp((request, response) => response.end(request.headers.via));
    const proxy = `http://me:made-up@${await startTinyproxy("BasicAuth me made-up")}`;
    const steps = [`${secure}/large`, `${secure}/large`, plain, plain].map((url) => ({ url, proxy }));
    const via = expect.stringContaining("tinyproxy");
    expect((await runClient(arch, steps, env)).map(({ text }) => text)).toEqual([large, large, via, via]);
  });

  test("explains tinyproxy's refusals", async () => {
    const url = await startNginx([leaf, middle], HELLO);
    const guarded = await startTinyproxy("BasicAuth me made-up");
    const proxies = [guarded, `http://me:wrong@${guarded}`, await startTinyproxy("ConnectPort 1")];
    const outcomes = await runClient(
      arch,
      proxies.map((proxy) => ({ url, proxy })),
      env,
    );
    expect(outcomes.map(({ message }) => message)).toEqual(
      [/407.*USER:PASSWORD/, /check its user and password/, /refused.*403/].map((text) => expect.stringMatching(text)),
    );
  });

  test("codeosx edits a file through tinyproxy and nginx", async () => {
    const agent = await setUp(arch, { homeFiles: { ".codeosx/entropy": randomBytes(64) } });
    const gateway = `location / { proxy_pass ${agent.server.url}; proxy_http_version 1.1; proxy_buffering off; }`;
    const ANTHROPIC_BASE_URL = await startNginx([leaf, crossSigned(rsaRoot), middle], gateway);
    const HTTPS_PROXY = await startTinyproxy();
    agent.server.script(reply(call("write_file", { path: "a.txt", content: large })), say("Done."));
    const result = await agent.run(["-p", "Go", "--yes"], {
      env: { ...trusting(rsaRoot), ANTHROPIC_BASE_URL, HTTPS_PROXY },
    });
    expect(result).toMatchObject({ stdout: "Done.\n", status: 0 });
    expect(agent.read("a.txt")).toBe(large);
  });
});
