// The arguments are the addresses of a plain server and of a secure one, and the secure one's authority.
import { once } from "node:events";
import http, { Agent, type ClientRequest, type IncomingMessage } from "node:http";
import https from "node:https";
import { connect } from "node:net";
import tls from "node:tls";

const [base, secure, ca] = process.argv.slice(2);
const { port } = new URL(base);

async function textOf(response: AsyncIterable<Buffer>): Promise<string> {
  const pieces: Buffer[] = [];
  for await (const piece of response) pieces.push(piece);
  return Buffer.concat(pieces).toString().replaceAll(port, "PORT");
}

async function show(request: ClientRequest): Promise<void> {
  const events: string[] = [];
  for (const name of ["socket", "continue", "information", "finish", "response", "timeout", "error"])
    request.on(name, () => events.push(name));
  const closing = new Promise((resolve) => request.on("close", resolve));
  try {
    const response: IncomingMessage = (await once(request, "response"))[0];
    const { date, ...headers } = response.headers;
    console.log(response.statusCode, response.statusMessage, response.httpVersion, headers, request.reusedSocket);
    const text = await textOf(response);
    console.log(text.length > 999 ? text.length : text, response.complete, response.trailers);
  } catch (error) {
    console.log((error as NodeJS.ErrnoException).code, (error as Error).message);
  }
  await closing;
  console.log(events.join());
}

await show(http.get(`${base}/echo?a=1`));
await show(http.get({ host: "127.0.0.1", port, path: "/echo", auth: "me:é", headers: { Cookie: ["a", "b"], N: 1 } }));
await show(http.request(new URL(`${base}/echo`), { method: "post" }).end("héllo"));
await show(http.request(`${base}/echo`, { method: "POST", agent: false }).end());
await show(http.request(`${base}/echo`, { method: "HEAD", agent: false }).end());
const pieces = http.request(`${base}/echo`, { method: "PUT" });
pieces.write("one");
await show(pieces.end(Buffer.from("two")));
const patient = http.request(`${base}/echo`, { method: "POST", headers: { Expect: "100-continue" } });
await show(patient.on("continue", () => patient.end("now")));
for (const path of ["large", "trailers", "until-close", "cut", "hang-up"]) await show(http.get(`${base}/${path}`));
const slow = http.get(`${base}/silent`, { timeout: 100 });
await show(slow.on("timeout", () => slow.destroy(new Error("too slow"))));
await show(http.get(`${base}/silent`, { signal: AbortSignal.timeout(100) }));
await show(http.get(`${base}/echo`, { createConnection: () => connect(Number(port), "127.0.0.1") }));

const agent = new Agent({ keepAlive: true, maxSockets: 2 });
const localPorts = await Promise.all(
  [1, 2, 3, 4, 5].map(async () => {
    const [response] = await once(http.get(`${base}/echo`, { agent }), "response");
    const { localPort } = response.socket;
    await textOf(response);
    return localPort;
  }),
);
console.log(new Set(localPorts).size);
agent.destroy();

const upgrading = http.get(`${base}/chat`, { headers: { Connection: "Upgrade", Upgrade: "chat" } });
const [answer, socket, head] = await once(upgrading, "upgrade");
socket.end("ping");
console.log(answer.statusCode, `${head}${await textOf(socket)}`);

for (const options of [{ path: "/a b" }, { method: "G T" }, { protocol: "https:" }, { headers: { a: "\n" } }]) {
  try {
    http.get({ host: "127.0.0.1", port, ...options });
  } catch (error) {
    console.log((error as NodeJS.ErrnoException).code);
  }
}

await show(https.request(secure, { ca, family: 4, method: "POST" }).end("x".repeat(100_000)));
await show(https.request(secure, { ca, family: 4, method: "POST" }).end(" again"));
// The connection that is kept must not serve a request that trusts other authorities.
await once(https.get(secure, { family: 4 }), "response").catch(() => console.log("untrusted"));
const place = { host: "127.0.0.1", port: Number(new URL(secure).port), ca };
const stream = tls.connect({ ...place, servername: "localhost" }, () => {
  console.log(stream.authorized, stream.encrypted, stream.remoteAddress, stream.getProtocol());
});
stream.write("GET / HTTP/1.0\r\n\r\n");
console.log((await textOf(stream)).split("\r\n").at(-1));
await once(tls.connect({ ...place, servername: "other.test" }), "secureConnect").catch(() => console.log("misnamed"));
