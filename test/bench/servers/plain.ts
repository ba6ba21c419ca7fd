import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const server = createServer((request, response) => {
  const { url = "" } = request;
  if (!url.startsWith("/users/")) return void response.writeHead(404).end();
  response.setHeader("Content-Type", "application/json");
  response.end(JSON.stringify({ id: url.slice(7), name: "Ada", roles: ["admin", "author"], active: true }));
});
server.listen(0, "127.0.0.1", () => console.log((server.address() as AddressInfo).port));
