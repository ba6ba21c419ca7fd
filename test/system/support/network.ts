// Servers on loopback, and the compiled client that talks to them.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer as createHttpServer, type IncomingMessage, type RequestListener } from "node:http";
import { createServer as createHttpsServer, type ServerOptions } from "node:https";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import type { Architecture } from "../../../targets/target.ts";
import {
  buildProgram,
  cleanEnvironment,
  commandFor,
  type Program,
  run,
  scratchDirectory,
} from "../../support/index.ts";
import type { Outcome, Step } from "../programs/own/client.ts";
import type { Identity } from "./certificates.ts";

/** Listens until the end of the test, and returns the port. */
export async function serve(server: Server): Promise<number> {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

export async function serveHttp(listener: RequestListener): Promise<string> {
  return `http://127.0.0.1:${await serve(createHttpServer(listener))}`;
}

/** Each path answers in another way. Any other gives the request back. */
export async function serveOddities(): Promise<string> {
  const server = createHttpServer(async (request, response) => {
    const { method, url, rawHeaders, socket } = request;
    const body = Buffer.concat(await request.toArray()).toString();
    if (url === "/large") response.end("x".repeat(2_000_000));
    else if (url === "/until-close") socket.end("HTTP/1.0 200 Fine\r\nA: 1\r\na: 2\r\n\r\nto the end");
    else if (url === "/cut") socket.end("HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf");
    else if (url === "/hang-up") socket.end();
    else if (url === "/trailers") {
      response.write("body");
      response.addTrailers({ Sum: "4" });
      response.end();
    } else if (url !== "/silent") response.end(JSON.stringify({ method, url, rawHeaders, body }));
  });
  server.on("upgrade", (_, socket) => {
    socket.write("HTTP/1.1 101 Go\r\nConnection: Upgrade\r\nUpgrade: chat\r\n\r\nearly ");
    socket.pipe(socket);
  });
  return `http://127.0.0.1:${await serve(server)}`;
}

/** Starts a compiled server, which prints its port first, and stops it at the end of the test. */
export async function startServer(program: Program, args: string[] = [], cwd?: string): Promise<number> {
  const [file, ...rest] = await commandFor(program);
  const child = spawn(file, [...rest, ...args], { cwd, env: cleanEnvironment(), stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const [line] = await once(child.stdout, "data");
  return Number(/(\d+)\/?\n/.exec(`${line}`)?.[1]);
}

/** Calls `answer` once a request's head has arrived. */
export async function serveRaw(answer: (socket: Socket) => unknown): Promise<string> {
  return `http://127.0.0.1:${await serve(createServer({ noDelay: true }, (socket) => socket.once("data", () => answer(socket))))}`;
}

/** Echoes each request's body after "hello", presenting the certificates in the order given. */
export async function serveHttps(chain: Identity[], options: ServerOptions = {}) {
  const requests: IncomingMessage[] = [];
  const cert = chain.map((identity) => identity.cert).join("");
  const server = createHttpsServer({ cert, key: chain[0].key, ...options }, async (request, response) => {
    requests.push(request);
    response.end(Buffer.concat([Buffer.from("hello"), ...(await request.toArray())]));
  });
  const port = await serve(server);
  return { url: `https://localhost:${port}/`, port, requests, server };
}

/** A proxy that tunnels to the requested port of loopback, whatever the host's name, and answers plain requests itself. */
export async function serveProxy(refusal?: string) {
  const requests: IncomingMessage[] = [];
  const server = createHttpServer((request, response) => {
    requests.push(request);
    response.end("from the proxy");
  });
  server.on("connect", (request, client) => {
    requests.push(request);
    if (refusal) return void client.end(`HTTP/1.1 ${refusal}\r\ncontent-length: 6\r\n\r\n<html>`);
    client.write("HTTP/1.0 200 Connection established\r\n\r\n");
    const upstream = connect(Number(request.url?.split(":")[1]), "127.0.0.1").on("error", () => client.destroy());
    client.pipe(upstream).pipe(client);
  });
  return { address: `127.0.0.1:${await serve(server)}`, requests };
}

export function trusting(...authorities: Identity[]): Record<string, string> {
  const folder = scratchDirectory({ "roots.pem": authorities.map((identity) => identity.cert).join("") });
  return { SSL_CERT_FILE: join(folder, "roots.pem") };
}

export async function runClient(
  arch: Architecture,
  steps: Step[],
  env: Record<string, string> = {},
): Promise<Outcome[]> {
  const client = await buildProgram("test/system/programs/own/client.ts", { arch });
  const HOME = scratchDirectory({ ".tsc2c-entropy": randomBytes(64) });
  const { stdout, stderr, status } = await run(client, [], { input: JSON.stringify(steps), env: { HOME, ...env } });
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  return JSON.parse(stdout);
}
