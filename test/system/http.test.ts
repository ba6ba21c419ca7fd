import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test } from "vitest";
import { canSimulate, scratchDirectory, testArchitectures } from "../support/index.ts";
import { authority, serverIdentity } from "./support/certificates.ts";
import { runClient, serve, serveHttp, serveHttps, serveProxy, serveRaw, trusting } from "./support/network.ts";

const OK = "HTTP/1.1 200 OK\r\n";
const CHUNKED = `${OK}transfer-encoding: chunked\r\n\r\n`;
const HELLO = `${OK}content-length: 5\r\n\r\nhello`;
const ELABORATE = `HTTP/1.1 100 Continue\r\n\r\n${OK}x-folded: a\r\n b\r\nTransfer-Encoding: Chunked\r\n\r\n2;x=y\r\nhe\r\n3\r\nllo\r\n0\r\nx-trailer: 1\r\n\r\n`;

describe.each(testArchitectures)("%s", (arch) => {
  /** What the client makes of each of these answers, each on a connection of its own. */
  async function outcomesOf(answers: string[]) {
    const remaining = [...answers];
    const url = await serveRaw((socket) => socket.end(remaining.shift() ?? ""));
    return runClient(
      arch,
      answers.map(() => ({ url })),
    );
  }

  test("reads each way of ending a body", async () => {
    const outcomes = await outcomesOf([HELLO, ELABORATE, "HTTP/1.0 200\n\nhello"]);
    expect(outcomes.map(({ text }) => text)).toEqual(["hello", "hello", "hello"]);
  });

  test("reads an answer that comes a byte at a time", async () => {
    const url = await serveRaw(async (socket) => {
      for (const byte of ELABORATE) await sleep(1, socket.write(byte));
    });
    expect(await runClient(arch, [{ url }])).toMatchObject([{ text: "hello", headers: { "x-folded": "a b" } }]);
  });

  test("never takes a cut answer for a whole one", async () => {
    const cuts = [HELLO, ELABORATE].flatMap((answer) => [...answer].map((_, end) => answer.slice(0, end)));
    expect((await outcomesOf(cuts)).map(({ code }) => code)).toEqual(cuts.map(() => "ECONNRESET"));
  });

  test("refuses what is not HTTP", async () => {
    const answers = [
      "<html>",
      "HTTP/1.1 2x0 OK\r\n\r\n",
      `${OK}no colon\r\n\r\n`,
      `${OK}content-length: -1\r\n\r\n`,
      `${OK}content-length: 1\r\ncontent-length: 2\r\n\r\nab`,
      `${OK}x: ${"y".repeat(70_000)}\r\n\r\n`,
      `${CHUNKED}zz\r\n`,
      `${CHUNKED}1\r\nab\r\n0\r\n\r\n`,
    ];
    expect((await outcomesOf(answers)).map(({ code }) => code)).toEqual(answers.map(() => "ERR_HTTP_PROTOCOL"));
  });

  test("sends a body from its pieces, on one connection", async () => {
    const ports = new Set<number | undefined>();
    const url = await serveHttp(async (request, response) => {
      ports.add(request.socket.remotePort);
      response.end(Buffer.concat(await request.toArray()));
    });
    const body = "abcdefé".repeat(30_000);
    const outcomes = await runClient(
      arch,
      [100, 16384, 100_000].map((pieceSize) => ({ url, method: "POST", body, pieceSize })),
    );
    expect(outcomes.map(({ text }) => text === body)).toEqual([true, true, true]);
    expect(ports.size).toBe(1);
  });

  test.each([
    ["while it is idle", (socket: Socket) => socket.end(HELLO), 50],
    ["as the next request arrives", (socket: Socket) => socket.once("data", () => socket.destroy()).write(HELLO), 0],
  ])("replaces a kept connection that the server closes %s", async (_, answer, pauseBeforeMs) => {
    const url = await serveRaw(answer);
    const step = { url, method: "POST", body: "x", pauseBeforeMs };
    expect(await runClient(arch, [step, step])).toMatchObject([{ text: "hello" }, { text: "hello" }]);
  });

  test("reads the answer of a server that hangs up during the upload", async () => {
    const url = await serveRaw((socket) =>
      socket.write("HTTP/1.1 413 Too Large\r\ncontent-length: 0\r\n\r\n", () => socket.destroy()),
    );
    expect(await runClient(arch, [{ url, method: "POST", body: "x".repeat(8_000_000) }])).toMatchObject([
      { status: 413 },
    ]);
  });

  test("times out, aborts and cancels, and then ends", async () => {
    const silent = await serveRaw(() => {});
    const url = await serveRaw((socket) => socket.write(`${OK}\r\nfirst`));
    const outcomes = await runClient(arch, [
      { url: silent, idleTimeoutMs: 50 },
      { url: silent, abortAfterMs: 50 },
      { url, idleTimeoutMs: 500 },
      { url, stopEarly: "abort" },
      { url, stopEarly: "cancel" },
    ]);
    expect(outcomes.map(({ code }) => code)).toEqual(["ETIMEDOUT", "AbortError", "ETIMEDOUT", "AbortError", undefined]);
    expect(outcomes.slice(3)).toMatchObject([{ text: "first" }, { text: "first" }]);
  });

  test("names the address that refuses a connection", async () => {
    const server = createServer();
    const address = `127.0.0.1:${await serve(server)}`;
    server.close();
    const [direct, proxied] = await runClient(arch, [
      { url: `http://${address}` },
      { url: "https://localhost", proxy: address },
    ]);
    expect(direct).toEqual({ code: "ECONNREFUSED", message: expect.stringContaining(address) });
    expect(proxied.message).toMatch(/proxy.*connection refused/);
  });

  test("keeps credentials from another origin, and ends a redirect loop", async () => {
    const other = await serveHttp((request, response) => response.end(Object.keys(request.headers).join()));
    const url = await serveHttp((request, response) =>
      response.writeHead(307, { location: request.url === "/" ? other : "/loop" }).end(),
    );
    const headers = { authorization: "a", "x-api-key": "b", "x-plain": "c" };
    const [moved, looped] = await runClient(arch, [{ url, headers }, { url: `${url}/loop` }]);
    expect(moved.text).toBe("host,x-plain,accept,user-agent,accept-encoding");
    expect(looped.code).toBe("ERR_REDIRECT");
  });

  test("refuses a header with a line break, without showing it", async () => {
    const url = await serveRaw((socket) => socket.end(HELLO));
    const [{ message }] = await runClient(arch, [{ url, headers: { "x-api-key": "secret\r\nhost: other" } }]);
    expect(message).toBe('The header "x-api-key" has a line break or an invalid character.');
  });

  test("tunnels through HTTPS_PROXY, whose password stays with the proxy", async () => {
    const root = authority("Root");
    const server = await serveHttps([serverIdentity(root)]);
    const proxy = await serveProxy();
    const env = { ...trusting(root), HTTPS_PROXY: `http://me:p%40ss@${proxy.address}` };
    expect(await runClient(arch, [{ url: server.url }, { url: server.url }], env)).toMatchObject([
      { text: "hello" },
      { text: "hello" },
    ]);
    expect(proxy.requests.map(({ url, headers }) => [url, headers["proxy-authorization"]])).toEqual([
      [`localhost:${server.port}`, `Basic ${btoa("me:p@ss")}`],
    ]);
    expect(server.requests[0].headers["proxy-authorization"]).toBeUndefined();
  });

  test("sends plain requests to a proxy whole, and reports its refusal of a tunnel", async () => {
    const { address: proxy, requests } = await serveProxy("407 Proxy Authentication Required");
    const outcomes = await runClient(arch, [
      { url: "http://localhost:81/a?b", proxy },
      { url: "https://localhost", proxy },
    ]);
    expect(requests[0].url).toBe("http://localhost:81/a?b");
    expect(outcomes).toMatchObject([
      { text: "from the proxy" },
      { code: "ERR_PROXY", message: expect.stringMatching(/407.*password/) },
    ]);
  });

  test("chooses a proxy by the environment", async () => {
    const env = {
      https_proxy: "localhost:1",
      HTTP_PROXY: "http://localhost:2",
      NO_PROXY: "A.test, .b.test,c.test:8443,127.1.0.0/16",
    };
    const choices = {
      "https://a.test": undefined,
      "https://x.a.test": undefined,
      "https://xa.test": "http://localhost:1/",
      "https://b.test": undefined,
      "https://c.test:8443": undefined,
      "https://c.test": "http://localhost:1/",
      "https://127.1.2.3": undefined,
      "https://127.2.2.3": "http://localhost:1/",
      "http://d.test": "http://localhost:2/",
      "http://localhost": undefined,
    };
    const outcomes = await runClient(
      arch,
      Object.keys(choices).map((url) => ({ url, isProxyQuery: true })),
      env,
    );
    expect(outcomes.map(({ url }) => url)).toEqual(Object.values(choices));
  });
});

// Only the simulator lets a test supply the hosts file and the name server.
test.skipIf(!canSimulate)("tries each address of a name, and can abort a look-up", async () => {
  const names = createSocket("udp4").bind(0, "127.0.0.1");
  onTestFinished(() => void names.close());
  await once(names, "listening");
  names.on("message", (query, { port, address }) => {
    if (query.includes("silent")) return;
    const hosts = query.includes("twice") ? [2, 1] : [];
    const records = hosts.map((host) => Buffer.of(0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, 127, 0, 0, host));
    const reply = Buffer.concat([query, ...records]);
    reply.writeUInt16BE(hosts.length > 0 ? 0x8180 : 0x8183, 2);
    reply.writeUInt16BE(hosts.length, 6);
    names.send(reply, port, address);
  });
  const { port } = new URL(await serveRaw((socket) => socket.end(HELLO)));
  const etc = scratchDirectory({ hosts: "127.0.0.1 listed.test\n", "resolv.conf": "nameserver 127.0.0.1\n" });
  const steps = [
    ...["listed", "twice", "unknown"].map((name) => ({ url: `http://${name}.test:${port}` })),
    { url: `http://silent.test:${port}`, abortAfterMs: 100 },
  ];
  const outcomes = await runClient("ppc", steps, { TSC2C_SIM_ETC: etc, TSC2C_SIM_DNS_PORT: `${names.address().port}` });
  expect(outcomes.map(({ text, code }) => text ?? code)).toEqual(["hello", "hello", "ENOTFOUND", "AbortError"]);
});
