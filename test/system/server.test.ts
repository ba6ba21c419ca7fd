// Where the HTTP server is stricter than Node's, or has limits of its own.

import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { buildProgram, testArchitectures } from "../support/index.ts";
import { startServer } from "./support/network.ts";

const post = (...fields: string[]): string => ["POST /first HTTP/1.1", "Host: h", ...fields, "", ""].join("\r\n");
const CHUNKED = post("Transfer-Encoding: chunked");
const NEXT = "GET /second HTTP/1.1\r\nHost: h\r\n\r\n";

const AMBIGUOUS = [
  post("Content-Length: 0", "Transfer-Encoding: chunked"),
  post("Transfer-Encoding: chunked", "Content-Length: 0"),
  post("Content-Length: 0", "Content-Length: 5"),
  post("Content-Length: 0, 0"),
  post("Content-Length: 0x0"),
  post("Content-Length: -0"),
  post("Content-Length:"),
  post("Content-Length : 0"),
  post("Content-Length: 99999999999999999999"),
  post("Transfer-Encoding: identity"),
  post("Transfer-Encoding: gzip, chunked"),
  post("Transfer-Encoding: chunked", "Transfer-Encoding: chunked"),
  post("Transfer-Encoding:", " chunked"),
  post("Transfer-Encoding: \vchunked"),
  post("A: b\nContent-Length: 5"),
  post("A: b\rContent-Length: 5"),
  post("A: b\0"),
  post("Host: other"),
  "POST /first HTTP/1.0\r\nConnection: keep-alive\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
  "GET  /first HTTP/1.1\r\nHost: h\r\n\r\n",
  "GET /first\r\n\r\n",
  `${CHUNKED} 0\r\n\r\n`,
  `${CHUNKED}0\n\r\n`,
  `${CHUNKED}1\r\nab\r\n0\r\n\r\n`,
  `${CHUNKED}1;a="\r\nb\r\n0\r\n\r\n`,
  `${CHUNKED}10000000000000000\r\n\r\n`,
];

describe.each(testArchitectures)("%s", (arch) => {
  async function start(options: object) {
    const program = await buildProgram("test/system/programs/own/server.ts", { arch });
    const port = await startServer(program, [JSON.stringify({ connectionsCheckingInterval: 20, ...options })]);
    const send = (text: string): Socket => {
      const socket = connect(port, "127.0.0.1");
      onTestFinished(() => void socket.destroy());
      socket.write(text, "latin1");
      return socket;
    };
    /** The status of each response, once the server has closed the connection. */
    const statuses = async (socket: Socket): Promise<string> =>
      [...`${Buffer.concat(await socket.toArray())}`.matchAll(/HTTP\/1.1 (\d+)/g)].map((match) => match[1]).join();
    const seen = async (): Promise<string> => (await fetch(`http://127.0.0.1:${port}/seen`)).text();
    return { send, statuses, seen };
  }

  test("ambiguous framing is refused, and what follows it is never a request", async () => {
    const { send, statuses, seen } = await start({});
    for (const text of AMBIGUOUS) expect(await statuses(send(text + NEXT)), text).toBe("400");
    expect(await statuses(send(post("Connection: close") + NEXT))).toBe("200");
    expect(await statuses(send(`GET /short HTTP/1.1\r\nHost: h\r\n\r\n${NEXT}`))).toBe("200");
    expect(await seen()).not.toContain("second");
  });

  test("limits on size", async () => {
    const { send, statuses, seen } = await start({ maxHeaderSize: 200, maxBodySize: 10 });
    expect(await statuses(send(`${post("Content-Length: 10", "Connection: close")}0123456789`))).toBe("200");
    await seen();
    expect(await statuses(send(post("Content-Length: 11", "Expect: 100-continue")))).toBe("413");
    expect(await statuses(send(post("Content-Length: 500000") + "x".repeat(500_000)))).toBe("413");
    expect(await statuses(send(`GET /${"a".repeat(200)}`))).toBe("431");
    expect(await statuses(send("\r\n".repeat(101)))).toBe("431");
    expect(await seen()).toBe("");
    expect(await statuses(send(`${CHUNKED}6\r\nabcdef\r\n5\r\n`))).toBe("413");
    expect(await statuses(send(`${CHUNKED}1;${"a".repeat(200)}`))).toBe("431");
    expect(await statuses(send(`${CHUNKED}0\r\n${"a: b\r\n".repeat(40)}`))).toBe("431");
  });

  test("a body of over 128 MB is refused by default", async () => {
    const { send, statuses } = await start({});
    expect(await statuses(send(post(`Content-Length: ${2 ** 27 + 1}`)))).toBe("413");
  });

  test("limits on slow peers", async () => {
    const limits = { headersTimeout: 500, requestTimeout: 1000, keepAliveTimeout: 100, sendTimeout: 300 };
    const { send, statuses, seen } = await start(limits);
    const dripping = send("GET / HTTP/1.1\r\nA: ");
    const drip = setInterval(() => dripping.writable && dripping.write("a"), 20);
    onTestFinished(() => clearInterval(drip));
    const peers = [send(""), dripping, send(`${post("Content-Length: 5")}ab`), send(NEXT)];
    expect(await Promise.all(peers.map(statuses))).toEqual(["408", "408", "408", "200"]);

    await once(send("GET /endless HTTP/1.1\r\nHost: h\r\n\r\n"), "readable");
    await expect.poll(seen, { timeout: 20_000 }).toContain("closed");
  });

  test("pipelined requests are all answered, even after the client has finished", async () => {
    const { send, statuses } = await start({});
    const socket = send(`${NEXT.repeat(2999)}${post("Connection: close")}`).end();
    expect(await statuses(socket)).toBe(Array(3000).fill(200).join());
  });
});
