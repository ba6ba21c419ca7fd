// A server whose options are its argument, as JSON. It prints its port.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const seen: string[] = [];
const block = Buffer.alloc(65536);

const server = createServer(JSON.parse(process.argv[2]), (request, response) => {
  const { url = "" } = request;
  if (url === "/seen") return void response.end(seen.splice(0).join());
  seen.push(url);
  if (url === "/endless") {
    const fill = (): void => {
      while (response.write(block));
    };
    response.on("drain", fill).on("close", () => seen.push("closed"));
    fill();
  } else if (url === "/short") response.setHeader("content-length", 9).end("half");
  else request.resume().on("end", () => response.end("ok"));
});
server.listen(0, "127.0.0.1", () => console.log((server.address() as AddressInfo).port));
