// Prints the very bytes that a server sends.
import { once } from "node:events";
import { createServer, type IncomingMessage, METHODS, type ServerResponse, STATUS_CODES } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

let notes: unknown[] = [];

function attempt(action: () => unknown): void {
  try {
    action();
  } catch (error) {
    notes.push((error as NodeJS.ErrnoException).code);
  }
}

const routes: Record<string, (request: IncomingMessage, response: ServerResponse) => unknown> = {
  "/text": (_, response) => response.end("héllo"),
  "/empty": (_, response) => response.end(),
  "/late": (_, response) => setTimeout(() => response.end("late"), 10),
  "/none": (_, response) => response.writeHead(204).end("dropped"),
  "/listed": (_, response) => response.writeHead(201, "Made", ["A", "1", "A", "2", "Content-Length", "2"]).end("ok"),
  "/latin": (_, response) => response.setHeader("X", "é").end(Buffer.from("ü")),
  "/closing": (_, response) => response.setHeader("Connection", "close").end("bye"),
  "/chunks"(_, response) {
    response.writeHead(200, { Trailer: "Sum", "Set-Cookie": ["a=1", "b=2"] });
    response.write("é");
    response.write("");
    response.write(Buffer.from("bytes"));
    response.write("6869", "hex");
    response.addTrailers({ Sum: "9" });
    response.end("last");
  },
  "/pieces"(_, response) {
    response.write("one");
    response.end("two");
  },
  "/fields"(_, response) {
    response.setHeader("X-One", 1).setHeader("x-two", ["a", "b"]).appendHeader("X-One", "2").setHeader("Gone", "x");
    response.removeHeader("gone");
    response.removeHeader("Date");
    notes.push(response.getHeaders(), response.getHeaderNames(), response.hasHeader("X-TWO"), response.headersSent);
    attempt(() => response.setHeader("a b", "c"));
    attempt(() => response.setHeader("a", "b\r\nc: d"));
    attempt(() => response.setHeader("a", undefined as never));
    attempt(() => response.writeHead(99));
    attempt(() => response.write(1));
    response.writeHead(404, { "X-Two": "c" });
    attempt(() => response.setHeader("late", "1"));
    attempt(() => response.writeHead(200));
    notes.push(response.headersSent, response.statusMessage, response.writableEnded);
    response.on("error", (error: NodeJS.ErrnoException) => notes.push(error.code));
    response.end().write("more");
  },
  "/hints"(_, response) {
    response.writeEarlyHints({ link: "</a.css>; rel=preload" });
    response.end();
  },
  async "/echo"(request, response) {
    let body = "";
    for await (const text of request.setEncoding("utf8")) body += text;
    const { method, httpVersion, headers, rawHeaders, trailers, complete } = request;
    notes.push({ method, httpVersion, headers, rawHeaders, trailers, complete, body });
    response.end(body);
  },
  "/events"(request, response) {
    for (const name of ["data", "end", "aborted", "error", "close"])
      request.on(name, () => notes.push(`request ${name}`));
    for (const name of ["finish", "close"]) response.on(name, () => notes.push(`response ${name}`));
    request.on("end", () => response.end(() => notes.push(response.writableFinished)));
  },
  async "/enough"(request, response) {
    for await (const _ of request) break;
    setTimeout(() => response.writeHead(413, { Connection: "close" }).end(), 5);
  },
  "/copy": (request, response) => request.pipe(response),
  "/large": (_, response) => pipeline(Readable.from(Array(100).fill(Buffer.alloc(50000, "x"))), response),
};

const server = createServer((request, response) => routes[request.url ?? ""](request, response));
server.on("upgrade", (request, socket, head) => {
  notes.push(request.headers.upgrade, `${head}`);
  socket.end("HTTP/1.1 101 Go\r\n\r\nraw");
  socket.resume();
});
await once(server.listen(0, "127.0.0.1"), "listening");
const { port } = server.address() as AddressInfo;

/** Sends the pieces with pauses between them, and gives all that comes until the server closes. */
async function talk(...pieces: string[]): Promise<string> {
  const socket = connect(port, "127.0.0.1").setEncoding("latin1");
  let answer = "";
  socket.on("data", (text) => (answer += text));
  const closing = once(socket, "close");
  for (const piece of pieces) {
    if (piece === "") socket.destroy();
    else socket.write(piece, "latin1");
    if (pieces.length > 1) await new Promise((resolve) => setTimeout(resolve, 30));
  }
  await closing;
  await new Promise((resolve) => setTimeout(resolve, 5));
  return answer.replace(/Date: \w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT/g, "Date");
}

async function show(...pieces: string[]): Promise<void> {
  console.log(JSON.stringify(await talk(...pieces)));
  if (notes.length > 0) console.log(notes);
  notes = [];
}

const head = (line: string, ...fields: string[]): string =>
  [`${line} HTTP/1.1`, "Host: h", ...fields, "", ""].join("\r\n");
const CLOSE = "Connection: close";
const LAST = head("GET /empty", CLOSE);

for (const path of "text late none listed latin closing chunks fields hints".split(" "))
  await show(head(`GET /${path}`) + (path === "closing" ? "" : LAST));
await show(head("HEAD /text") + head("HEAD /pieces") + LAST);
await show("GET /text HTTP/1.0\r\n\r\n");
await show("GET /pieces HTTP/1.0\r\nConnection: keep-alive\r\n\r\n");
await show("GET /listed HTTP/1.0\r\nConnection: keep-alive\r\n\r\n", "GET /empty HTTP/1.0\r\n\r\n");

const repeated = [
  "A: 1",
  "a:2 ",
  "Cookie: x",
  "Cookie: y",
  "Set-Cookie: s",
  "Age: 1",
  "Age: 2",
  "constructor: \xe9",
  "E:",
];
await show(`${head("POST /echo", ...repeated, "Content-Length: 3")}\xc3`, `\xa9!${LAST}`);
await show(
  head("PUT /echo", "Transfer-Encoding: chunked", CLOSE),
  "2;x=y\r\nab\r",
  "\nA\r\n0123456789\r\n0\r\nT: v\r\n\r\n",
);
await show(head("POST /echo", "Expect: 100-continue", "Content-Length: 1", CLOSE), "x");
await show(head("GET /text", "Expect: wonders", CLOSE));
await show(`${head("POST /text", "Content-Length: 4")}un`, `re${LAST}`);
await show(`${head("POST /enough", "Content-Length: 9")}ab`);
await show(`${head("POST /events", "Content-Length: 2", CLOSE)}ab`);
await show(`${head("POST /events", "Content-Length: 9")}ab`, "");
await show(`${head("GET /text", "Connection: Upgrade", "Upgrade: chat")}early`);

const body = "y".repeat(3_000_000);
console.log((await talk(head("POST /copy", `Content-Length: ${body.length}`, CLOSE) + body)).split("y").length);
console.log((await talk(head("GET /large", CLOSE))).length);

await show("GET /text HTTP/1.1\r\n\r\n");
await show("FETCH /text HTTP/1.1\r\n\r\n");
await show(head("GET /text", "A : b"));
await show(head("GET /text", "A: b", " folded"));
await show(head("GET /text", `A: ${"b".repeat(17000)}`));
await show(head("POST /echo", "Content-Length: 1", "Content-Length: 1"));
await show(head("POST /echo", "Content-Length: +1"));
await show(head("POST /echo", "Content-Length: 1", "Transfer-Encoding: chunked"));

server.on("clientError", (error: NodeJS.ErrnoException, socket) => socket.end(error.code));
await show("get / HTTP/1.1\r\n\r\n");

const idle = connect(port, "127.0.0.1");
idle.write(head("GET /text"));
await once(idle, "data");
await once(server.close(), "close");
console.log(METHODS.filter((method) => method !== "QUERY").join(), Object.entries(STATUS_CODES).join());
