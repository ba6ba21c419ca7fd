import { promises as dns, lookup } from "node:dns";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, isIP, type Server, Socket } from "node:net";
import { networkInterfaces } from "node:os";

const HOST = "127.0.0.1";

async function listening(server: Server): Promise<number> {
  await once(server.listen(0, HOST), "listening");
  return (server.address() as AddressInfo).port;
}

function closed(emitter: Socket | Server): Promise<unknown> {
  return new Promise((resolve) => emitter.once("close", resolve));
}

function record(socket: Socket): string[] {
  const events: string[] = [];
  for (const name of ["connect", "ready", "data", "end", "finish", "timeout", "error", "close"])
    socket.on(name, (value) => events.push(value === undefined ? name : `${name} ${value.code ?? value}`));
  return events;
}

const addresses =
  "1.2.3.4 01.2.3.4 256.1.1.1 1.2.3 :: ::1 1::2::3 1:2:3:4:5:6:7:8 1:2:3:4:5:6:7 ::ffff:1.2.3.4 fe80::1%en0";
console.log(`${addresses} 12345:: :1 1: g:: 1:2:3:4:5:6:7:: 1:2:3:4:5:6:7:8:: ::1%`.split(" ").map(isIP).join(""));
for (const [name, found = []] of Object.entries(networkInterfaces()))
  for (const each of found) if (each.family === "IPv4") console.log(name, each);
console.log(await dns.lookup(HOST), await dns.lookup("localhost", { family: 4, all: true }), await dns.lookup("::1"));
await new Promise((resolve) => lookup("localhost", 4, (...results) => resolve(console.log(results))));

{
  let served: string[] = [];
  let peerPort: number | undefined;
  const server = createServer((socket) => {
    served = record(socket);
    peerPort = socket.remotePort;
    console.log("accepted", socket.remoteAddress, socket.remoteFamily, socket.localAddress, socket.readyState);
    socket.pipe(socket);
  });
  console.log(server.address(), server.listening);
  const port = await listening(server);
  const client = connect(port, HOST);
  const events = record(client);
  console.log(client.connecting, client.pending, client.readyState);
  client.write("héllo");
  await once(client, "data");
  console.log(client.remotePort === port, client.localPort === peerPort, client.bytesRead, client.bytesWritten);
  console.log(await new Promise((resolve) => server.getConnections((_, count) => resolve(count))));

  const [taken] = await once(createServer().listen(port, HOST), "error");
  console.log(taken.code, taken.syscall, taken.address, taken.message.replace(`${port}`, "PORT"));
  server.close();
  client.end("21", "hex");
  await Promise.all([closed(client), closed(server)]);
  console.log(events, served, client.readyState);
  server.close((error) => console.log((error as NodeJS.ErrnoException).code));

  const refused = connect({ port, host: HOST });
  const refusal = record(refused);
  refused.on("error", (error) => console.log(error.message.replace(`${port}`, "PORT")));
  await closed(refused);
  console.log(refusal);
}

{
  // Half-open, with more than the kernel's buffers hold.
  const block = Buffer.alloc(65536, "abcdefg");
  const server = createServer({ allowHalfOpen: true, pauseOnConnect: true }, (socket) => {
    let size = 0;
    let sum = 0;
    socket.on("data", (bytes) => {
      for (let i = -size & 4095; i < bytes.length; i += 4096) sum += bytes[i];
      size += bytes.length;
    });
    socket.on("end", () => setTimeout(() => socket.end(`${size} ${sum}`), 5));
    setTimeout(() => socket.resume(), 50);
  });
  const client = new Socket().connect(await listening(server), HOST).setEncoding("utf8");
  let waits = 0;
  for (let i = 0; i < 150; i++) {
    if (client.write(block)) continue;
    waits++;
    await once(client, "drain");
  }
  client.end();
  for await (const text of client) console.log(text, waits > 0);
  server.close();
}

{
  const server = createServer((socket) => socket.on("error", () => {}).resume());
  server.maxConnections = 1;
  const port = await listening(server);
  const first = connect(port, HOST);
  await once(server, "connection");
  const second = connect(port, HOST).resume();
  const secondClosed = closed(second);
  console.log((await once(server, "drop"))[0].remoteAddress);
  await secondClosed;
  await new Promise<void>((resolve) => first.setTimeout(10, resolve));
  console.log("idle", first.destroyed);
  const events = record(first);
  first.destroy(new Error("enough"));
  await closed(first);
  console.log(events);

  const controller = new AbortController();
  const aborted = connect({ port, host: HOST, signal: controller.signal });
  controller.abort();
  console.log((await once(aborted, "error"))[0].name);
  // Neither keeps the program running.
  server.maxConnections = 5;
  server.on("connection", (socket) => socket.unref());
  const last = connect(port, HOST);
  await once(last, "connect");
  last.unref();
  server.unref();
}

for (const port of [-1, 65536, 1.5]) {
  try {
    connect(port, HOST);
  } catch (error) {
    console.log((error as NodeJS.ErrnoException).code);
  }
}
